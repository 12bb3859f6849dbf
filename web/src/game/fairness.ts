import type { Game } from '../../../src/client/index.js';
import type { Rules } from '../../../src/rules/game-definition.js';
import { GAMES_WITHOUT_WORDS } from '../../../src/rules/games/index.js';
import { isAgainstComputer } from '../../../src/rules/state.js';
import { commitmentOf, drawsOf } from './draws.js';
import { type Reading, Rerun } from './rerun.js';

/** What this browser saw while the game was open, which the service cannot take back. */
export interface Sighting extends Reading {
  commitment: string;
  /** The nonces that this browser sent, by player id. */
  nonces: Record<string, string>;
}

export interface Check {
  ok: boolean;
  claim: string;
}

/** The page has the built-in games, and never runs an operator's code. */
export function hasRulesOf(game: Game): boolean {
  return GAMES_WITHOUT_WORDS.find(game) !== undefined;
}

function whatIsDrawn({ kind }: Game, secret: string | undefined): string {
  if (secret === undefined) return 'every letter that was dealt or drawn';
  return kind === 'code-break'
    ? `the code ${secret}, and every answer to a guess`
    : `the computer’s ${secret}`;
}

function* drawChecks(game: Game, rules: Rules, seed: string, seen: Sighting | undefined): Generator<Check> {
  const isAlone = isAgainstComputer(game);
  const draw = drawsOf(seed, isAlone ? undefined : game.seats.map(({ nonce = '' }) => nonce));
  const rerun = new Rerun(game, rules, draw);
  const readings = seen ? [game, seen] : [game];
  const secret = rules.secret?.(draw);
  yield {
    ok: secret === game.secret && readings.every((reading) => rerun.gives(reading)),
    claim: `The seed gives ${whatIsDrawn(game, secret)}.`,
  };
  if (isAlone) return;

  if (game.bid > 0) yield { ok: rerun.givesFirstMover(), claim: 'The seed chose who went first.' };
  const ours = game.seats.filter(({ playerId }) => seen?.nonces[playerId] !== undefined);
  if (ours.length > 0) {
    yield {
      ok: ours.every(({ playerId, nonce }) => nonce === seen?.nonces[playerId]),
      claim: 'This browser’s own random number went into the deal.',
    };
  }
}

/** Works a game out again from its revealed seed, trusting nothing else that the service says. */
export function checkFairness(game: Game, seen?: Sighting): Check[] {
  const { seed = '' } = game;
  if (!/^[0-9a-f]{64}$/.test(seed)) return [{ ok: false, claim: 'The seed was revealed.' }];
  const commitment = commitmentOf(seed);
  const sealed = {
    ok: commitment === game.commitment && commitment === (seen ?? game).commitment,
    claim: `The seed matches the commitment ${seen ? 'that this browser saw during the game' : 'on record'}.`,
  };
  const rules = GAMES_WITHOUT_WORDS.find(game);
  return !rules || game.status === 'cancelled' ? [sealed] : [sealed, ...drawChecks(game, rules, seed, seen)];
}
