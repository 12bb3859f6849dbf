import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../../command.js';
import { defineEvent, theGame } from '../../event.js';
import { exactly, matching, uuid, whole } from '../../fields.js';
import { invalidField, Refusal } from '../../refusal.js';
import { changed, changeGame } from '../../state.js';
import { listed } from '../../wording.js';
import type { Acting } from '../acting.js';
import { type Draw, refuse, type Rules } from '../game-definition.js';
import { MOVE_COMMAND, playMove } from '../moves.js';
import { firstTurn } from '../turns.js';
import { defineMoveEvent, onlyField } from './move-event.js';

const KIND = 'word-zap';
export const LETTERS =
  'aaaaaaaaabbccddddeeeeeeeeeeeeffggghhiiiiiiiiijkllllmmnnnnnnooooooooppqrrrrrrssssttttttuuuuvvwwxyyz';
export const RACK_SIZE = 7;
export const LAST_ROUND = 100;

/** A word list is named in the log by its SHA-256. */
export interface Dictionaries {
  english: string;
  has(dictionary: string): boolean;
  isWord(dictionary: string, word: string): boolean;
}

export type PlayedZap = { playerId: string; word: string } | { playerId: string; letter: string };

interface Rack {
  letters: string;
  /** How many letters the seat has drawn. */
  drawn: number;
}
type Move = { word: string } | { pass: true; word?: never };
type Deal = { racks: string[]; firstSeat: number };

function drawLetter(draw: Draw, seat: number, drawnSoFar: number): string {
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

const LettersDealt = defineEvent({
  type: 'LettersDealt',
  shape: exactly({ gameId: uuid, racks: Type.Array(matching(/^[a-z]{7}$/)), firstSeat: whole() }),
  refers: theGame,
  evolve: (state, { gameId, racks, firstSeat }, { atMs }) =>
    changeGame(state, gameId, (game) => firstTurn(changed(game, { deal: { racks } }), firstSeat, atMs)),
  sentence: ({ racks, firstSeat }) =>
    `Letters were dealt: ${listed(racks)}. Seat ${firstSeat + 1} goes first.`,
});

const WordPlayed = defineMoveEvent({
  type: 'WordPlayed',
  fields: { word: matching(/^[a-z]+$/) },
  read: ({ word }) => ({ move: { word } }),
  describe: ({ word }) => `played the word "${word}"`,
});

const TurnPassed = defineMoveEvent({
  type: 'TurnPassed',
  fields: { letter: matching(/^[a-z]$/) },
  read: ({ letter }) => ({ move: { pass: true }, outcome: { letter } }),
  describe: ({ letter }) => `passed, and drew the letter "${letter}"`,
});

export function wordZap(
  dictionaries: Dictionaries,
): Rules<Rack[], Move, { letter?: string }, { dictionary: string }> {
  return {
    kind: KIND,
    title: 'Word Zap',
    rules: 1,
    seats: { min: 2, max: 32 },
    terms({ dictionary = 'english', ...others }, { bid }) {
      if (bid > 0 && dictionary === 'none') {
        throw invalidField(
          'dictionary',
          'A staked game needs the dictionary "english". Bid 0 for a friendly.',
        );
      }
      const chosen = dictionary === 'english' ? dictionaries.english : dictionary;
      const isKnown = typeof chosen === 'string' && (chosen === 'none' || dictionaries.has(chosen));
      if (isKnown && Object.keys(others).length === 0) return { dictionary: chosen };
      throw refuse('The one term of Word Zap is its dictionary, "english" or "none".');
    },
    describeTerms: (terms) => (terms?.dictionary === 'none' ? '' : ', with real words only'),
    shownTerms: (terms) => ({ dictionary: terms?.dictionary === 'none' ? 'none' : 'english' }),
    checkPairedTerms(terms) {
      if (terms?.dictionary === 'none')
        throw invalidField('terms', 'A paired game of Word Zap uses the dictionary "english".');
    },
    setup: (_match, deal) =>
      (deal as Deal | undefined)?.racks.map((letters) => ({ letters, drawn: RACK_SIZE })) ?? [],
    check(racks, move, { seat, terms: { dictionary } }) {
      const example = '{"word": "hair"} or {"pass": true}';
      if (move.pass === true && onlyField(move, 'pass', example)) return;
      const typed = onlyField(move, 'word', example);
      if (typeof typed !== 'string' || typed === '')
        throw refuse(`A move of this game looks like ${example}.`);
      const [word, letters] = [typed.toLowerCase(), racks[seat]?.letters ?? ''];
      if (rackWithout(letters, word) === undefined) {
        throw new Refusal(
          'letters-not-in-rack',
          `Use only the letters ${letters}, none more often than held.`,
        );
      }
      if (dictionary !== 'none' && !dictionaries.isWord(dictionary, word)) {
        throw new Refusal('not-a-word', `"${word}" is not in the dictionary. Try another word, or pass.`);
      }
    },
    chance: (racks, { word }, { seat, draw }) =>
      word === undefined ? { letter: drawLetter(draw, seat, racks[seat]?.drawn ?? 0) } : undefined,
    play: (racks, { word }, { seat, outcome: { letter = '' } }) =>
      racks.map((rack, at) => {
        if (at !== seat) return rack;
        if (word === undefined) return { letters: rack.letters + letter, drawn: rack.drawn + 1 };
        return { ...rack, letters: rackWithout(rack.letters, word) ?? rack.letters };
      }),
    results(racks, { round }) {
      if (racks.some(({ letters }) => letters === ''))
        return racks.map(({ letters }) => (letters === '' ? 'win' : 'loss'));
      return round > LAST_ROUND ? racks.map(() => 'tie') : undefined;
    },
    view: (racks) => ({ racks: racks.map(({ letters }) => letters) }),
    events: {
      deal: ({ seats, bid, draw }, queued): Deal => ({
        racks: Array.from({ length: seats }, (_, seat) => drawRack(draw, seat)),
        firstSeat: bid > 0 || queued ? draw('first', seats) : 0,
      }),
      dealEvent: (gameId, { racks, firstSeat }: Deal) => LettersDealt.of({ gameId, racks, firstSeat }),
      moveEvent: (mover, { word }, { letter = '' }) =>
        word === undefined
          ? TurnPassed.of({ ...mover, letter })
          : WordPlayed.of({ ...mover, word: word.toLowerCase() }),
      shownMove: ({ move, outcome }, playerId) => ({ playerId, ...(outcome ?? move) }),
      shownSeat: (racks, seat) => ({ letters: racks[seat]?.letters }),
    },
  };
}

export const playWord = defineCommand<{ type: 'PlayWord'; word: string } & Acting>({
  type: 'PlayWord',
  ...MOVE_COMMAND,
  decide: (state, command, context) =>
    playMove(state, command, { move: { word: command.word } }, context, KIND),
  ...recognisedBy(WordPlayed),
});

export const passTurn = defineCommand<{ type: 'PassTurn' } & Acting>({
  type: 'PassTurn',
  ...MOVE_COMMAND,
  decide: (state, command, context) => playMove(state, command, { move: { pass: true } }, context, KIND),
  ...recognisedBy(TurnPassed),
});

export const WORD_ZAP = { events: [LettersDealt, WordPlayed, TurnPassed], commands: [playWord, passTurn] };
