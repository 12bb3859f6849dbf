import type { Context, Draw } from '../commands.js';
import { invalidField, Refusal } from '../refusal.js';
import { type EventOf, listOf, matching, uuid, whole } from '../shape.js';
import { changed, type Game } from '../state.js';
import { afterMove, firstTurn, seatOnTurn, turnOf, withSeat } from '../turns.js';
import type { GameRules } from './game-rules.js';

export const LETTERS =
  'aaaaaaaaabbccddddeeeeeeeeeeeeffggghhiiiiiiiiijkllllmmnnnnnnooooooooppqrrrrrrssssttttttuuuuvvwwxyyz';
export const RACK_SIZE = 7;
export const LAST_ROUND = 100;

export const ZAP_EVENTS = {
  LettersDealt: { gameId: uuid, racks: listOf(matching(/^[a-z]{7}$/)), firstSeat: whole() },
  WordPlayed: { gameId: uuid, playerId: uuid, word: matching(/^[a-z]+$/) },
  TurnPassed: { gameId: uuid, playerId: uuid, letter: matching(/^[a-z]$/) },
};
type ZapEvent = EventOf<typeof ZAP_EVENTS>;

export interface ZapMove {
  kind: 'word-zap';
  /** Left out for a pass. */
  word?: string;
}

export type PlayedZap = { playerId: string; word: string } | { playerId: string; letter: string };

export function drawLetter(draw: Draw, seat: number, drawnSoFar: number): string {
  return LETTERS.charAt(draw(`letter:${seat}:${drawnSoFar}`, LETTERS.length));
}

export function drawRack(draw: Draw, seat: number): string {
  return Array.from({ length: RACK_SIZE }, (_, drawn) => drawLetter(draw, seat, drawn)).join('');
}

/** What is left of the rack, or nothing if it cannot spell the word. */
export function rackWithout(rack: string, word: string): string | undefined {
  let left = rack;
  for (const letter of word) {
    if (!left.includes(letter)) return undefined;
    left = left.replace(letter, '');
  }
  return left;
}

function playWord(game: Game, word: string, context: Context): ZapEvent {
  const { playerId, letters = '' } = seatOnTurn(game);
  if (rackWithout(letters, word) === undefined) {
    throw new Refusal('letters-not-in-rack', `Use only the letters ${letters}, none more often than held.`);
  }
  if (game.dictionary && game.dictionary !== 'none' && !context.isWord(game.dictionary, word)) {
    throw new Refusal('not-a-word', `"${word}" is not in the dictionary. Try another word, or pass.`);
  }
  return { type: 'WordPlayed', data: { gameId: game.id, playerId, word } };
}

function pass(game: Game, context: Context): ZapEvent {
  const { seat } = turnOf(game);
  const { playerId, drawn = 0 } = seatOnTurn(game);
  const { letter } = context.chance(game, (draw) => ({ letter: drawLetter(draw, seat, drawn) }));
  return { type: 'TurnPassed', data: { gameId: game.id, playerId, letter } };
}

export const wordZap: GameRules<ZapMove, ZapEvent> = {
  title: 'Word Zap',
  betweenPlayers: true,

  checkTerms({ bid, dictionary }) {
    if (dictionary === undefined || (bid > 0 && dictionary === 'none')) {
      throw invalidField('dictionary', 'A staked game needs the dictionary "english". Bid 0 for a friendly.');
    }
  },

  begin(game, context) {
    const { racks, firstSeat } = context.chance(game, (draw) => ({
      racks: game.seats.map((_, seat) => drawRack(draw, seat)),
      firstSeat: game.bid > 0 ? draw('first', game.seats.length) : 0,
    }));
    return { type: 'LettersDealt', data: { gameId: game.id, racks, firstSeat } };
  },

  decide: (game, { word }, context) =>
    word === undefined ? pass(game, context) : playWord(game, word.toLowerCase(), context),

  evolve(game, { type, data }, atMs) {
    if (type === 'LettersDealt') {
      const seats = game.seats.map((seat, at) => ({ ...seat, letters: data.racks[at], drawn: RACK_SIZE }));
      return firstTurn(changed(game, { seats }), data.firstSeat, atMs);
    }
    const { gameId, ...move } = data;
    const { letters = '', drawn = 0 } = seatOnTurn(game);
    const rack =
      'word' in move
        ? { letters: rackWithout(letters, move.word) }
        : { letters: letters + move.letter, drawn: drawn + 1 };
    return afterMove(withSeat(game, move.playerId, rack), move, atMs);
  },

  moveOf({ type, data }) {
    if (type === 'LettersDealt') return undefined;
    return { kind: 'word-zap', word: type === 'WordPlayed' ? data.word : undefined };
  },

  results(game) {
    if (game.seats.some(({ letters }) => letters === '')) {
      return game.seats.map(({ letters }) => (letters === '' ? 'win' : 'loss'));
    }
    if (turnOf(game).round <= LAST_ROUND) return undefined;
    return game.seats.map(({ forfeited }) => (forfeited ? 'loss' : 'tie'));
  },
};
