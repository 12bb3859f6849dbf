// Makes the pages of docs/reference/, which repeat what the code declares.
import { format, resolveConfig } from 'prettier';
import { buildProgram } from '../dist/src/cli/program.js';
import { shapesOf } from '../dist/src/domain/events.js';
import { STATUS_OF } from '../dist/src/domain/refusal.js';
import { EVENT_TYPES } from '../dist/src/domain/rulebook.js';
import { PERMISSIONS } from '../dist/src/http/route.js';

const LEAGUE = '/v1/leagues/{slug}';

const code = (text) => `\`${text}\``;
const codes = (texts) => texts.map(code).join(', ');
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const sentence = (text) => capitalised(text).replace(/\.?$/, '.');

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** An object's fields, each with `?` if it may be left out. */
function fieldsOf({ properties = {}, required = [] }, suffixOf = () => '') {
  return Object.entries(properties).map(
    ([name, field]) => `${name}${required.includes(name) ? '' : '?'}${suffixOf(field)}`,
  );
}

/** Fields that are taken only so that an answer can be sent back are of no use to a reader. */
function bodyFieldsOf({ properties = {}, required }) {
  const used = Object.entries(properties).filter(
    ([, { description }]) => !description?.startsWith('Ignored,'),
  );
  return fieldsOf({ properties: Object.fromEntries(used), required });
}

function routesPage({ paths, components }) {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const lineOf = ({ path, method, summary, description, parameters, requestBody }) => {
    const body = requestBody?.content['application/json']?.schema ?? {};
    const fields = bodyFieldsOf(components.schemas[body.$ref?.replace(/.*\//, '')] ?? body);
    const query = parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name);
    return [
      `- **${code(`${method.toUpperCase()} ${path.replace(`${LEAGUE}/`, '…/')}`)}**: ${sentence(summary)}`,
      ...(description === PERMISSIONS.read ? [] : [description]),
      ...(fields.length > 0 ? [`Body: ${codes(fields)}.`] : []),
      ...(query.length > 0 ? [`Query: ${codes(query)}.`] : []),
    ].join(' ');
  };
  return [
    '# Routes',
    `A path that begins with \`…\` lies under \`${LEAGUE}\`. A body's field with \`?\` is optional. Unless a route
    says who may call it, any key of the league may, and so may anybody if the league is public. The admin may call all.`,
    'A running service describes each field and answer at `/docs`. [HTTP API](../api.md) explains what the routes share.',
    ...grouped(routes, ({ tags }) => tags[0]).flatMap(([tag, own]) => [
      `## ${capitalised(tag)}`,
      own.map(lineOf).join('\n'),
    ]),
  ];
}

function refusalsPage() {
  return [
    '# Refusal codes',
    'These are the values of `code` in [an error](../api.md#errors), by HTTP status.',
    grouped(Object.keys(STATUS_OF).sort(), (name) => STATUS_OF[name])
      .sort(([one], [other]) => one - other)
      .map(([status, names]) => `- **${status}**: ${codes(names)}`)
      .join('\n'),
  ];
}

/** What a field's name does not tell: its choices, its own fields, and whether it is a list. */
function outlineOf(shape) {
  if ('const' in shape) return JSON.stringify(shape.const);
  if (shape.enum) return shape.enum.map((choice) => JSON.stringify(choice)).join('|');
  if (shape.anyOf) return shape.anyOf.map((choice) => outlineOf(choice) || choice.type || '…').join('|');
  if (shape.items) return `[${outlineOf(shape.items) || '…'}]`;
  const fields = eventFieldsOf(shape);
  return fields.length > 0 ? `{${fields.join(', ')}}` : '';
}

function eventFieldsOf(shape) {
  return fieldsOf(shape, (field) => outlineOf(field).replace(/^./, ': $&'));
}

function eventsPage() {
  const linesOf = (type) => {
    const [latest, ...older] = shapesOf(type)
      .map((shape, index) => ({ version: index + 1, fields: codes(eventFieldsOf(shape)) }))
      .reverse();
    return [
      `- **${code(type)}**, version ${latest.version}: ${latest.fields}`,
      ...older.map(
        ({ version, fields }) =>
          `  - Version ${version}: ${fields === latest.fields ? `the fields of version ${latest.version}` : fields}`,
      ),
    ];
  };
  return [
    '# Events',
    `This page lists the fields of each event's \`data\`, in the version that is written today and in the older ones that a log
    may hold. A field with \`?\` may be left out, and \`[…]\` is a list. [Ledger format](../ledger-format.md) says what they
    mean, and \`/openapi.json\` has each version's full schema.`,
    EVENT_TYPES.flatMap(linesOf).join('\n'),
  ];
}

async function commandsPage() {
  const program = await buildProgram([]);
  const linesOf = (command, words) => {
    const name = [...words, command.name()];
    const operands = command.registeredArguments.map((operand) => {
      const shown = `${operand.name().toUpperCase()}${operand.variadic ? '…' : ''}`;
      return operand.required ? shown : `[${shown}]`;
    });
    const flags = command.options.filter(({ hidden }) => !hidden).map(({ long }) => long);
    const summary = sentence(command.summary() || command.description());
    return [
      `- **${code([...name, ...operands].join(' '))}**: ${summary}${flags.length > 0 ? ` Flags: ${codes(flags)}.` : ''}`,
      ...command.commands.flatMap((action) => linesOf(action, name).map((line) => `  ${line}`)),
    ];
  };
  return [
    '# Commands',
    `Add \`--help\` to a command to see what its flags mean, with examples. Every command also takes
    [the flags that say where it acts](../command-line.md#where-a-command-acts).`,
    program.commands.flatMap((command) => linesOf(command, [])).join('\n'),
  ];
}

/** The text of each page, by its path from the repository's root. */
export async function referencePages(openApi) {
  const pages = {
    routes: routesPage(openApi),
    refusals: refusalsPage(),
    events: eventsPage(),
    commands: await commandsPage(),
  };
  const style = { ...(await resolveConfig(import.meta.url)), parser: 'markdown', proseWrap: 'always' };
  const texts = {};
  for (const [name, parts] of Object.entries(pages)) {
    const text = ['<!-- Written by `npm run generate`. Do not edit. -->', ...parts].join('\n\n');
    texts[`docs/reference/${name}.md`] = await format(text, style);
  }
  return texts;
}
