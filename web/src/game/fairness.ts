import type { Game, Seat } from '../../../src/client/index.js';
import type { Rules } from '../../../src/domain/games/game-definition.js';
import { duel } from '../../../src/domain/games/built-in/duel.js';
import { GAMES_WITHOUT_WORDS } from '../../../src/domain/games/built-in/index.js';
import { isAgainstComputer, type Result } from '../../../src/domain/state.js';
import { commitmentOf, drawsOf } from './draws.js';
import { Rerun } from './rerun.js';
import { hasRulesOf, isDuel, type Sighting, throwsOf, withReading } from './sighting.js';

/** A seat as it was taken, by the game's history. */
export interface Seating {
  playerId: string;
  nonce?: string;
}

export interface Check {
  ok: boolean;
  claim: string;
}

function whatIsDrawn({ kind }: Game, secret: string | undefined): string {
  if (secret === undefined) return 'every letter that was dealt or drawn';
  return kind === 'code-break'
    ? `the code ${secret}, and every answer to a guess`
    : `the computer’s ${secret}`;
}

/** `due` is what the moves lead to, if they end the game. Otherwise only a forfeit can have ended it. */
function* resultChecks({ seats, endedBy }: Game, due: Result[] | undefined): Generator<Check> {
  if (!due && (endedBy !== 'moves' || seats.some(({ forfeited }) => forfeited))) return;
  yield {
    ok: seats.every(({ result }, seat) => result === undefined || result === due?.[seat]),
    claim: 'The result follows from the moves.',
  };
}

function noDraw(): never {
  throw new Error('A duel’s result takes no draw.');
}

/** A duel draws nothing but its seals, which a Game does not give. So its throws are taken as they were shown. */
function* duelChecks(game: Game, seen: Sighting | undefined): Generator<Check> {
  const shown = throwsOf(game);
  const { throws = [], contradicted } = withReading(seen, game);
  if (seen) {
    yield {
      ok: !contradicted && throws.length === shown.length,
      claim: 'No throw changed after this browser saw it.',
    };
  }
  const match = {
    seats: 2,
    bid: game.bid,
    forfeited: [false, false],
    round: 1,
    random: noDraw,
    draw: noDraw,
  };
  const terms = { throws: Number(game.terms?.throws) };
  yield* resultChecks(game, duel.results({ throws: shown }, { ...match, terms }));
}

function* drawChecks(game: Game, rules: Rules, seed: string, seen: Sighting | undefined): Generator<Check> {
  const isAlone = isAgainstComputer(game);
  const draw = drawsOf(seed, isAlone ? undefined : game.seats.map(({ nonce = '' }) => nonce));
  const rerun = new Rerun(game, rules, draw);
  const { moves, racks, contradicted } = withReading(seen, game);
  const secret = rules.secret?.(draw);
  const isDrawn =
    secret === game.secret &&
    !contradicted &&
    moves.length === game.moves.length &&
    rerun.gives(moves, racks);
  yield { ok: isDrawn, claim: `The seed gives ${whatIsDrawn(game, secret)}.` };
  if (!isAlone && (game.bid > 0 || game.queued))
    yield { ok: rerun.givesFirstMover(), claim: 'The seed chose who went first.' };
  if (isDrawn) yield* resultChecks(game, rerun.results());
}

/** The seats that this browser took, and that now have another nonce. */
export function seatsChanged({ seats }: Game, seen: Sighting | undefined): Seat[] {
  return seats.filter(({ playerId, nonce }) => (seen?.nonces[playerId] ?? nonce) !== nonce);
}

function* nonceChecks(game: Game, seen: Sighting, seatings: Seating[]): Generator<Check> {
  const changed = seatsChanged(game, seen);
  const wasTakenAgain = ({ playerId, nonce }: Seat): boolean => {
    const nonces = seatings.filter((taken) => taken.playerId === playerId).map((taken) => taken.nonce);
    return nonces.includes(seen.nonces[playerId]) && nonces.at(-1) === nonce;
  };
  const retaken = changed.filter(wasTakenAgain);
  if (game.seats.some((seat) => seat.playerId in seen.nonces && !retaken.includes(seat))) {
    yield {
      ok: changed.length === retaken.length,
      claim: 'This browser’s own random number went into the deal.',
    };
  }
  for (const { name } of retaken) {
    yield {
      ok: true,
      claim: `${name} left and joined again on another device. Only that one can check its random number.`,
    };
  }
}

/** Works a game out again from its revealed seed, trusting nothing else that the service says. */
export function checkFairness(game: Game, seen?: Sighting, seatings: Seating[] = []): Check[] {
  const { seed = '' } = game;
  if (!/^[0-9a-f]{64}$/.test(seed)) return [{ ok: false, claim: 'The seed was revealed.' }];
  const commitment = commitmentOf(seed);
  const sealed = {
    ok: commitment === game.commitment && commitment === (seen ?? game).commitment,
    claim: `The seed matches the commitment ${seen ? 'that this browser saw during the game' : 'on record'}.`,
  };
  if (game.status === 'cancelled') return [sealed];
  if (isDuel(game)) return [sealed, ...duelChecks(game, seen)];
  const rules = GAMES_WITHOUT_WORDS.find(game);
  if (!rules || !hasRulesOf(game)) return [sealed];
  return [sealed, ...drawChecks(game, rules, seed, seen), ...(seen ? nonceChecks(game, seen, seatings) : [])];
}
