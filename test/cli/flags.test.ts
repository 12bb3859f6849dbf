import { expect, it } from '@jest/globals';
import { buildProgram } from '../../src/cli/program.js';

function flagsOf(command, path = []) {
  return [
    ...command.options.map((option) => ({ command: path.join(' '), option })),
    ...command.commands.flatMap((each) => flagsOf(each, [...path, each.name()])),
  ];
}

const FLAGS = flagsOf(await buildProgram([]));

/** How a flag is written in each command that has one of its kind, less the name of its value. */
function spellings(isOfTheKind) {
  const commands = {};
  for (const { command, option } of FLAGS.filter(({ option }) => isOfTheKind(option)))
    (commands[option.flags.replace(/ [<[].*/, '')] ??= []).push(command);
  return commands;
}

const anywhere = expect.any(Array);

it.each([
  [
    'the kind of file',
    (option) => option.argChoices?.includes('csv'),
    // `verify --export` is an action too, as its --report and --tables are.
    { '--as, --format': anywhere, '--export': ['verify'] },
  ],
  ['where to write', (option) => /^--(out|file|dest|save)/.test(option.long), { '-o, --output': anywhere }],
  // In `verify`, --board is the file to be found in the history.
  [
    'a board',
    (option) => option.flags.endsWith('<board>'),
    { '--board': anywhere, '--board-of': ['verify'] },
  ],
  ['a game', (option) => option.flags.endsWith('<kind>'), { '--kind': anywhere }],
  ['a group', (option) => option.flags.endsWith('<group>'), { '--group': anywhere }],
  [
    'a point in the history',
    (option) => option.flags.endsWith('<at>'),
    { '--at': anywhere, '--from': anywhere, '--to': anywhere },
  ],
  ['a rehearsal', (option) => /^--(dry|preview|what-if)/.test(option.long), { '--dry-run': anywhere }],
])('has one flag for %s', (_, isOfTheKind, expected) => {
  expect(spellings(isOfTheKind)).toEqual(expected);
});

it('has gradebook take the flags of import and export under their names', () => {
  const of = (...commands) =>
    FLAGS.filter(({ command }) => commands.includes(command)).map(({ option }) => option.flags);
  expect(of('gradebook').filter((flag) => !of('import', 'export', 'void').includes(flag))).toEqual([
    '--column <column>',
  ]);
});
