import { LIMITS } from '../domain/limits.js';
import { type RefusalCode, STATUS_OF } from '../domain/refusal.js';
import { type Schema, schemaOf } from './answer-fields.js';
import { NDJSON } from './downloads.js';
import { Problem } from './problem.dto.js';
import { describeProblem, PROBLEM_TYPE } from './problem.js';
import type { OperationSpec, Permission } from './route.js';

type Spec = OperationSpec & { permission: Permission; json?: Schema };

export interface DraftOperation {
  summary: string;
  parameters: object[];
  responses: Record<string, object>;
  'x-spec'?: Spec;
}

const PATH_PARAMETERS = {
  slug: { example: 'main' },
  id: { format: 'uuid' },
  label: { example: 'spring' },
};

const PLAYER_IN_PATH = { description: "The player's id, or `ext:` and their external id." };

const IDEMPOTENCY_HEADER = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description:
    'A repeat with the same key acts once, and gets the first answer with `Idempotent-Replayed: true`.',
  schema: { type: 'string', maxLength: LIMITS.idempotencyKeyCharacters },
};

const PROGRESS = { [NDJSON]: { example: '{"progress":{"done":1000,"total":2400}}\n{"report":{…}}\n' } };
const PROBLEM = schemaOf(Problem);

/** Made of the examples of its required fields. */
function exampleOf(schema: Schema, named: Record<string, Schema>): unknown {
  const { $ref, items, allOf: parts, oneOf: choices = schema.anyOf, properties, required = [] } = schema;
  const of = (part: unknown): unknown => exampleOf(part as Schema, named);
  if ('example' in schema) return schema.example;
  if (typeof $ref === 'string') return of(named[$ref.replace(/.*\//, '')]);
  if (items) return [of(items)];
  if (properties)
    return Object.fromEntries((required as string[]).map((name) => [name, of((properties as Schema)[name])]));
  return parts ? Object.assign({}, ...(parts as Schema[]).map(of)) : of((choices as Schema[])[0]);
}

function refusalsOf(
  method: string,
  path: string,
  { permission, writes, refusals = [] }: Spec,
): RefusalCode[] {
  const codes: RefusalCode[] = ['invalid-request', 'unavailable', ...refusals];
  if (permission !== 'nothing') codes.push('unauthenticated', 'forbidden', 'rate-limited');
  if (path.includes('{slug}')) codes.push('league-not-found');
  if (method !== 'get') codes.push('too-large');
  if (writes) codes.push('idempotency-key-reused');
  if (writes && ['play', 'report'].includes(permission)) codes.push('player-banned');
  return [...new Set(codes)];
}

/** Adds what follows from a route's method and path, which its decorator does not know. */
export function completeOperation(
  operation: DraftOperation,
  method: string,
  path: string,
  named: Record<string, Schema>,
): void {
  const { 'x-spec': spec, parameters, responses, summary } = operation;
  if (!spec) return;
  delete operation['x-spec'];
  for (const [name, schema] of Object.entries(PATH_PARAMETERS).toReversed()) {
    const own = name === 'id' && /(players|entries)\/\{id\}/.test(path) ? PLAYER_IN_PATH : schema;
    if (path.includes(`{${name}}`))
      parameters.unshift({ name, in: 'path', required: true, schema: { type: 'string', ...own } });
  }
  if (spec.writes) parameters.push(IDEMPOTENCY_HEADER);

  const content: Record<string, object> = {};
  for (const [type, example] of Object.entries(spec.examples ?? {}))
    content[type] = { schema: { type: 'string' }, example };
  if (spec.json) content['application/json'] = { schema: spec.json, example: exampleOf(spec.json, named) };
  if (spec.reportsProgress) Object.assign(content, PROGRESS);
  // A write that may change nothing declares a 200 beside its 201.
  if (method === 'post' && spec.writes && responses[200]) Object.assign(responses[200], { content });
  responses[method === 'post' && spec.writes ? 201 : 200] = { description: summary, content };

  const codes = refusalsOf(method, path, spec);
  for (const status of new Set(codes.map((code) => STATUS_OF[code]))) {
    const own = codes.filter((code) => STATUS_OF[code] === status);
    const examples = Object.fromEntries(
      own.map((code) => [code, { value: describeProblem(code, 'What was wrong, and what to do.') }]),
    );
    responses[status] = {
      description: own.join(', '),
      content: { [PROBLEM_TYPE]: { schema: PROBLEM, examples } },
    };
  }
}
