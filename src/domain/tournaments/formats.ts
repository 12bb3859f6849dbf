// Who meets whom in each format, and who moves first.
import * as first from '../upcasters/first-formats.js';
import { claimOf, claimToWhite, type ColourClaim } from './colours.js';
import { roundsOfARoundRobin, type Tournament } from './records.js';
import { hasFirstRules, isFreeWin, type Rounds, scorecardsOf, scoreOf } from './scorecards.js';
import { victorOf } from './standings.js';
import { type SwissPlayer, SwissRound } from './swiss.js';

/** A round of a Swiss that was paired ahead of its command. It has no `pairings` if none can be made. */
export interface PreparedRound {
  /** The field that it was paired for, as JSON. It holds only while the field is still that. */
  field: string;
  pairings?: string[][];
}

/** A Swiss has the rounds that were asked for, up to those of a round robin. */
export function roundCount(tournament: Tournament, players: number): number {
  const { format, rounds } = tournament;
  const [halvings, most] = [Math.ceil(Math.log2(players)), roundsOfARoundRobin(players)];
  if (format === 'round-robin') return most;
  return format === 'knockout' ? halvings : Math.min(rounds ?? halvings, most);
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

/** Those of `present` who are entered, in seeding order, as they stand after `rounds`. */
export function swissFieldOf(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
): SwissPlayer[] {
  const wanted = new Set(present);
  return [...scorecardsOf(tournament, rounds)]
    .filter(([id]) => wanted.has(id))
    .map(([id, card]) => ({
      id,
      score: scoreOf(card),
      met: card.flatMap(({ opponent }) => opponent ?? []),
      colours: card.flatMap(({ colours }) => colours),
      hadFreeWin: card.some(isFreeWin),
    }));
}

/** What is wrong with a round of a Swiss that is set by hand, to follow `rounds`. It may leave out any of `stillIn`. */
export function faultByHand(
  tournament: Tournament,
  rounds: Rounds,
  stillIn: readonly string[],
  pairings: readonly string[][],
): string | undefined {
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
  const field = swissFieldOf(tournament, rounds, present);
  if (!recorded)
    return prepared?.field === JSON.stringify(field) ? prepared.pairings : new SwissRound(field).pairings();
  const fault = new SwissRound(field).faultOf(recorded);
  if (fault !== undefined) throw new Error(fault);
  return recorded;
}
