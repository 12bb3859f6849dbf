import { basename } from 'node:path';
import { isObject, type JsonObject } from '../../domain/fields.js';
import { checkGame, type CheckOptions, type GameFault } from '../../game-sdk/check.js';
import { importModule, placeIn } from '../../game-sdk/load.js';
import { parseCount, parsePath } from '../arguments.js';
import { FAILED, UsageError } from '../failure.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('check-game')
  .description('play a game of your own at random, and report its faults')
  .examples('check-game connect-four.js', `check-game race.js --plays 1000 --terms '{"goal": 30}'`)
  .argument('<file>', 'the module', parsePath)
  .option('--plays <count>', 'how many games to play (default: 100)', parseCount)
  .option('--moves <count>', 'after how many moves a game counts as endless (default: 2000)', parseCount)
  .option('--seed <text>', 'the same seed gives the same games')
  .option('--terms <json>', 'the terms to open each game with');

const MOVES_SHOWN = 10;

function termsOf(typed: string): JsonObject {
  const wrong = new UsageError(`--terms must be a JSON object, such as '{"goal": 30}'.`);
  let terms: unknown;
  try {
    terms = JSON.parse(typed);
  } catch {
    throw wrong;
  }
  if (isObject(terms)) return terms;
  throw wrong;
}

function faultLines({ message, cause, play, seats, moves }: GameFault, file: string): string[] {
  const place = placeIn(file, cause);
  const shown = moves.length > MOVES_SHOWN ? `, of which the last ${MOVES_SHOWN} were` : '';
  return [
    `  ${message}`,
    ...(place === undefined ? [] : [`  At ${place}.`]),
    `  It was game ${play}, with ${counted(seats, 'seat')}, after ${counted(moves.length, 'move')}${shown}${moves.length > 0 ? ':' : '.'}`,
    ...moves
      .slice(-MOVES_SHOWN)
      .map(({ seat, move }) => `    seat ${seat}: ${move ? JSON.stringify(move) : 'resigned'}`),
  ];
}

export async function run({ file, terms, plays, moves, seed }: FlagsOf<typeof command>): Promise<void> {
  const options = {
    plays,
    moves,
    seed,
    terms: terms === undefined ? undefined : termsOf(terms),
    source: basename(file),
  };
  const module = await importModule(file);
  const randomMove = module.randomMove as CheckOptions['randomMove'];
  for (const { kind, rules, played, longest, fault } of checkGame(module.default, {
    ...options,
    randomMove,
  })) {
    const name = `${kind} (rules ${rules})`;
    if (fault) {
      process.exitCode = FAILED;
      for (const line of [`FAILED: ${name} [${fault.code}]`, ...faultLines(fault, file)]) say(line);
    } else {
      say(
        `OK: ${name} ended and repeated in ${counted(played, 'random game')}. The longest had ${counted(longest, 'move')}.`,
      );
    }
  }
}
