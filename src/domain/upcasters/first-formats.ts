// Who meets whom, and who moves first, in a tournament that started under the first rules.
import type { Pairing, Tournament } from '../tournaments/records.js';
import { victorOf } from './first-standings.js';
import { SwissField } from './first-swiss.js';

type Rounds = readonly (readonly Pairing[])[];

/** A Swiss has at most half as many rounds as players, so that a pairing exists for each. */
export function roundCount({ format, rounds }: Tournament, players: number): number {
  const halvings = Math.ceil(Math.log2(players));
  if (format === 'round-robin') return players - 1 + (players % 2);
  return format === 'knockout' ? halvings : Math.min(rounds ?? halvings, Math.ceil(players / 2));
}

/** One place stays and the others go round it. Who moves first goes by the seeds' parity, which shares it evenly. */
function roundRobin(seeds: readonly string[], round: number): string[][] {
  const turning = seeds.length - 1 + (seeds.length % 2);
  return Array.from({ length: (turning + 1) / 2 }, (_, step) => {
    const places = [(round + step) % turning, step === 0 ? turning : (round + turning - step) % turning].sort(
      (a, b) => a - b,
    );
    return (((places[0] ?? 0) + (places[1] ?? 0)) % 2 === 1 ? places : places.reverse()).flatMap(
      (place) => seeds[place] ?? [],
    );
  });
}

function knockout(tournament: Tournament, rounds: Rounds): string[][] {
  let places = [0];
  while (places.length < tournament.playerIds.length)
    places = places.flatMap((place, _, all) => [place, 2 * all.length - 1 - place]);
  const line =
    rounds.at(-1)?.map((pairing) => victorOf(tournament, pairing)) ??
    places.map((place) => tournament.playerIds[place]);
  return Array.from({ length: line.length / 2 }, (_, index) =>
    line.slice(2 * index, 2 * index + 2).filter((id) => id !== undefined),
  );
}

/** In each pairing, whoever has moved first less often does so now. Between equals, the seeds take turns by the round. */
function withFirstMoves(
  { playerIds: seeds }: Tournament,
  rounds: Rounds,
  round: readonly string[][],
): string[][] {
  const lead = new Map<string, number>();
  for (const { playerIds, games } of rounds.flat()) {
    for (const { first } of games) {
      for (const id of first === undefined ? [] : playerIds)
        lead.set(id, (lead.get(id) ?? 0) + (id === first ? 1 : -1));
    }
  }
  const turn = rounds.length % 2 === 0 ? 1 : -1;
  return round.map((ids) =>
    ids.toSorted(
      (a, b) => (lead.get(a) ?? 0) - (lead.get(b) ?? 0) || turn * (seeds.indexOf(a) - seeds.indexOf(b)),
    ),
  );
}

/** The next round, if there is one. Many rounds of a Swiss are right, so a replay gives the `recorded` one to be checked. */
export function nextRound(
  tournament: Tournament,
  rounds: Rounds,
  stillIn: readonly string[],
  recorded?: string[][],
): string[][] | undefined {
  if (rounds.length >= (tournament.rounds ?? 0)) return undefined;
  if (tournament.format === 'round-robin') return roundRobin(tournament.playerIds, rounds.length);
  if (tournament.format === 'knockout')
    return withFirstMoves(tournament, rounds, knockout(tournament, rounds));
  const field = new SwissField(tournament, rounds, stillIn);
  const fault = recorded && field.faultOf(recorded);
  if (fault !== undefined) throw new Error(fault);
  const round = recorded ?? field.pair();
  return round && withFirstMoves(tournament, rounds, round);
}
