import type { Game } from '../../../src/client/index.js';
import type { Draw } from '../../../src/rules/commands.js';
import { answerGuess } from '../../../src/rules/games/code-break.js';
import { GAMES } from '../../../src/rules/games/index.js';
import { drawLetter, drawRack, RACK_SIZE, rackWithout } from '../../../src/rules/games/word-zap.js';
import { commitmentOf, drawsOf } from './draws.js';

/** What a player can see of a game at one moment. */
export type Table = Pick<Game, 'moves'> & { seats: { playerId: string; letters?: string }[] };

/** What this browser saw while the game was open, which the service cannot take back. */
export interface Sighting extends Table {
  commitment: string;
  /** The nonces that this browser sent, by player id. */
  nonces: Record<string, string>;
}

export interface Check {
  ok: boolean;
  claim: string;
}

function answersFollow(secret: string, { moves }: Table): boolean {
  return moves.every((move) => {
    if ('computerHand' in move) return move.computerHand === secret;
    if (!('guess' in move)) return false;
    const { correct, misplaced } = answerGuess(secret, move.guess);
    return correct === move.correct && misplaced === move.misplaced;
  });
}

function racksFollow(draw: Draw, { seats, moves }: Table): boolean {
  const isDealt = seats.some(({ letters }) => letters !== undefined);
  return seats.every(({ playerId, letters }, seat) => {
    let rack: string | undefined = drawRack(draw, seat);
    let drawn = RACK_SIZE;
    for (const move of moves) {
      if (!('playerId' in move) || move.playerId !== playerId) continue;
      if ('letter' in move && move.letter !== drawLetter(draw, seat, drawn++)) return false;
      rack = 'word' in move ? rackWithout(rack, move.word) : rack + move.letter;
      if (rack === undefined) return false;
    }
    return !isDealt || rack === letters;
  });
}

/** The drawn seat moves first, or the next one if it forfeited instead. */
function firstTurnFollows(draw: Draw, { seats, moves: [first] }: Game): boolean {
  if (!first || !('playerId' in first)) return true;
  const drawn = draw('first', seats.length);
  const inTurn = [...seats.slice(drawn), ...seats.slice(0, drawn)];
  const mover = inTurn.find(({ playerId, forfeited }) => playerId === first.playerId || !forfeited);
  return mover?.playerId === first.playerId;
}

function* drawChecks(game: Game, seed: string, seen: Sighting | undefined): Generator<Check> {
  const tables = seen ? [game, seen] : [game];
  const secret = GAMES[game.kind].secret?.(drawsOf(seed));
  if (secret !== undefined) {
    const what =
      game.kind === 'code-break'
        ? `the code ${secret}, and every answer to a guess`
        : `the computer’s ${secret}`;
    yield {
      ok: secret === game.secret && tables.every((table) => answersFollow(secret, table)),
      claim: `The seed gives ${what}.`,
    };
    return;
  }

  const draw = drawsOf(
    seed,
    game.seats.map(({ nonce = '' }) => nonce),
  );
  yield {
    ok: tables.every((table) => racksFollow(draw, table)),
    claim: 'The seed gives every letter that was dealt or drawn.',
  };
  if (game.bid > 0) yield { ok: firstTurnFollows(draw, game), claim: 'The seed chose who went first.' };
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
  return game.status === 'cancelled' ? [sealed] : [sealed, ...drawChecks(game, seed, seen)];
}
