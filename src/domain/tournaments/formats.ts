// Who meets whom in each format, and who moves first.
import * as first from '../upcasters/first-formats.js';
import { isSameJson } from '../fields.js';
import { claimOf, claimToWhite, type ColourClaim } from './colours.js';
import { roundsAsAsked, roundsOfARoundRobin, seatingOf, type Tournament } from './records.js';
import {
  hasFirstRules,
  isFreeWin,
  type RoundEntry,
  type Rounds,
  scorecardsOf,
  scoreOf,
  totalOf,
} from './scorecards.js';
import { rounded } from './shares.js';
import { victorOf } from './standings.js';
import { type SwissPlayer, SwissRound } from './swiss.js';
import { faultOfTables, type TablePlayer, tablesOf } from './tables.js';

/** A round of a Swiss that was paired ahead of its command. It has no `pairings` if none can be made. */
export interface PreparedRound {
  /** The field that it was paired for, as JSON. It holds only while the field is still that. */
  field: string;
  pairings?: string[][];
}

export function roundCount(tournament: Tournament, players: number): number {
  const halvings = Math.ceil(Math.log2(players));
  const { format, rounds = halvings } = tournament;
  if (format === 'round-robin') return roundsOfARoundRobin(players);
  return format === 'knockout' ? halvings : roundsAsAsked(tournament, rounds, players).rounds;
}

/** A round of the Berger tables. In an odd field the last place is empty, and whoever meets it has the bye. */
function roundRobin(seeds: readonly string[], round: number): string[][] {
  const last = roundsOfARoundRobin(seeds.length);
  const boards = (last + 1) / 2;
  const pivot = (round * boards) % last;
  return Array.from({ length: boards }, (_, board) => {
    if (board > 0) return [(pivot + board) % last, (pivot + last - board) % last];
    return round % 2 === 0 ? [pivot, last] : [last, pivot];
  })
    .map((places) => places.flatMap((place) => seeds[place] ?? []))
    .sort((a, b) => b.length - a.length);
}

/** A branch of the bracket in which nobody is left has an empty pairing. Between equal claims to move first, the seeds take turns. */
function knockout(tournament: Tournament, rounds: Rounds): string[][] | undefined {
  const seeds = tournament.playerIds;
  let places = [0];
  while (places.length < seeds.length)
    places = places.flatMap((place, _, all) => [place, 2 * all.length - 1 - place]);
  const left = new Set(rounds.at(-1)?.map((pairing) => victorOf(tournament, pairing)) ?? seeds);
  const cards = scorecardsOf(tournament, rounds);
  const claim = (id: string): ColourClaim => claimOf(cards.get(id)?.flatMap(({ colours }) => colours) ?? []);
  const [width, turn] = [2 ** (rounds.length + 1), rounds.length % 2 === 0 ? 1 : -1];
  const round = Array.from({ length: places.length / width }, (_, branch) =>
    places
      .slice(branch * width, (branch + 1) * width)
      .flatMap((place) => seeds[place] ?? [])
      .filter((id) => left.has(id))
      .sort((a, b) => claimToWhite(claim(b), claim(a)) || turn * (seeds.indexOf(a) - seeds.indexOf(b))),
  );
  return round.some(({ length }) => length > 0) ? round : undefined;
}

/** Those of `present` who are entered, in seeding order. A player's level is how many different scores are lower. */
function fieldOf(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
): { id: string; card: RoundEntry[]; score: number; level: number }[] {
  const wanted = new Set(present);
  const field = [...scorecardsOf(tournament, rounds)]
    .filter(([id]) => wanted.has(id))
    .map(([id, card]) => ({ id, card, score: rounded(scoreOf(card)) }));
  const scores = [...new Set(field.map(({ score }) => score))].sort((a, b) => a - b);
  return field.map((player) => ({ ...player, level: scores.indexOf(player.score) }));
}

/** The players as they stand after `rounds`. A game's own scores can be of any size, so each level counts as half a point. */
export function swissFieldOf(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
): SwissPlayer[] {
  return fieldOf(tournament, rounds, present).map(({ id, card, score, level }) => ({
    id,
    score: tournament.scoring ? level / 2 : score,
    met: card.flatMap(({ opponents }) => opponents),
    colours: card.flatMap(({ colours }) => colours),
    hadFreeWin: card.some(isFreeWin),
  }));
}

function tables(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
  recorded?: string[][],
): string[][] | undefined {
  const field = fieldOf(tournament, rounds, present).map(({ id, card, level }): TablePlayer => ({
    id,
    level,
    met: card.flatMap(({ opponents }) => opponents),
    byes: card.filter(({ kind }) => kind === 'bye').length,
    lead: totalOf(card, ({ opponents, seat }) => opponents.length - 2 * seat),
  }));
  const round = tablesOf(field, seatingOf(tournament));
  const wrong = recorded?.findIndex((table, index) => !isSameJson(table, round?.[index])) ?? -1;
  if (wrong >= 0) throw new Error(`Table ${wrong + 1} is not the one that the rule for tables gives.`);
  return round;
}

/** What is wrong with a round of a Swiss that is set by hand, to follow `rounds`. It may leave out any of `stillIn`. */
export function faultByHand(
  tournament: Tournament,
  rounds: Rounds,
  stillIn: readonly string[],
  pairings: readonly string[][],
): string | undefined {
  if (tournament.seats) return faultOfTables(pairings, seatingOf(tournament));
  return new SwissRound(swissFieldOf(tournament, rounds, stillIn)).faultByHand(pairings);
}

/**
 * The round that follows `rounds`, if there is one. A Swiss pairs those who are `present`. Many of its rounds are right,
 * so a replay gives the `recorded` one to be checked. The service gives a `prepared` one, to spare the search.
 */
export function nextRound(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
  recorded?: string[][],
  prepared?: PreparedRound,
): string[][] | undefined {
  if (hasFirstRules(tournament)) return first.nextRound(tournament, rounds, present, recorded);
  if (rounds.length >= (tournament.rounds ?? 0)) return undefined;
  if (tournament.format === 'round-robin') return roundRobin(tournament.playerIds, rounds.length);
  if (tournament.format === 'knockout') return knockout(tournament, rounds);
  if (tournament.seats) return tables(tournament, rounds, present, recorded);
  const field = swissFieldOf(tournament, rounds, present);
  if (!recorded)
    return prepared?.field === JSON.stringify(field) ? prepared.pairings : new SwissRound(field).pairings();
  const fault = new SwissRound(field).faultOf(recorded);
  if (fault !== undefined) throw new Error(fault);
  return recorded;
}
