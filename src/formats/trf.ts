// FIDE's Tournament Report File, TRF-16. Each line begins with a code of three digits, and a player's line, 001, has fixed
// columns: their start number, name, score and rank, and then ten characters a round for the opponent, colour and result.
import { oneLine } from '../domain/wording.js';

export interface TrfPairing {
  /** White first. One alone has the bye. */
  playerIds: readonly string[];
  /** In the order of `playerIds`. A game that is not over has none. */
  points?: readonly number[];
  forfeited: boolean;
}

export interface TrfRound {
  pairings: readonly TrfPairing[];
  absent: readonly { playerId: string; points: number }[];
}

export interface TrfTournament {
  title: string;
  format: 'swiss' | 'round-robin' | 'knockout';
  /** In seeding order, which gives the start numbers. */
  players: readonly { playerId: string; name: string; score: number; rank: number }[];
  rounds: readonly TrfRound[];
  plannedRounds?: number;
}

const TYPES = { swiss: 'Swiss System', 'round-robin': 'Round Robin', knockout: 'Knockout' };

const NAME_COLUMNS = 33;

/** Latin letters and signs that are not a plain letter with a mark on it. */
// prettier-ignore
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  ß: 'ss', æ: 'ae', Æ: 'Ae', œ: 'oe', Œ: 'Oe', ø: 'o', Ø: 'O', ł: 'l', Ł: 'L', đ: 'd', Đ: 'D', ð: 'd', Ð: 'D',
  þ: 'th', Þ: 'Th', ı: 'i', '’': "'", '–': '-',
};

/** Readers count columns in bytes or in characters, and only ASCII is the same to both. */
function ascii(text: string): string {
  return oneLine(text)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/gu, (letter) => PLAIN_LETTERS[letter] ?? '?');
}

function resultOf({ points, forfeited }: TrfPairing, side: number): string {
  const own = points?.[side];
  if (own === undefined) return ' ';
  if (forfeited) return own > 0 ? '+' : '-';
  return own === 0.5 ? '=' : String(own);
}

/** Each player's cell in a round, if they were paired or have points for an absence. */
function cellsOf(
  { pairings, absent }: TrfRound,
  numbers: ReadonlyMap<string, number>,
  bye: string,
): Map<string, string> {
  const cells = new Map<string, string>();
  for (const { playerId, points } of absent) if (points > 0) cells.set(playerId, '0000 - H');
  for (const pairing of pairings)
    for (const [side, playerId] of pairing.playerIds.entries()) {
      const opponent = numbers.get(pairing.playerIds[1 - side] ?? '');
      const game = `${String(opponent).padStart(4)} ${side === 0 ? 'w' : 'b'} ${resultOf(pairing, side)}`;
      cells.set(playerId, opponent === undefined ? `0000 - ${bye}` : game);
    }
  return cells;
}

export function renderTrf({ title, format, players, rounds, plannedRounds }: TrfTournament): string[] {
  const numbers = new Map(players.map(({ playerId }, index) => [playerId, index + 1]));
  // Only in a Swiss does the bye score.
  const cells = rounds.map((round) => cellsOf(round, numbers, format === 'swiss' ? 'U' : 'Z'));
  const playerLines = players.map(({ playerId, name, score, rank }, index) => {
    // Sex and title lie before the name, and rating, federation, FIDE's number and birth date after it. A league has none of them.
    const who = `001 ${String(index + 1).padStart(4)}      ${ascii(name).slice(0, NAME_COLUMNS)}`;
    const games = cells.map((round) => `  ${round.get(playerId) ?? '0000 - Z'}`).join('');
    return `${who.padEnd(80)}${score.toFixed(1).padStart(4)} ${String(rank).padStart(4)}${games}`;
  });
  return [
    `012 ${ascii(title)}`,
    `062 ${players.length}`,
    `092 Individual: ${TYPES[format]}`,
    ...playerLines,
    // TRF-16 has no line for the rounds that are planned, and pairing programs read this one.
    ...(plannedRounds === undefined ? [] : [`XXR ${plannedRounds}`]),
  ].map((line) => `${line}\r\n`);
}
