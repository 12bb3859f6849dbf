import * as first from '../upcasters/first-standings.js';
import { inRankOrder, type Standing } from './ranking.js';
import { isDecided, type Pairing, pointsIn, type Tournament } from './records.js';
import {
  hasFirstRules,
  isFreeWin,
  type RoundEntry,
  type Rounds,
  scorecardsOf,
  scoreOf,
  totalOf,
} from './scorecards.js';

export type { Standing };

type Cards = ReadonlyMap<string, RoundEntry[]>;

/** Gives a player's tie-breaks, and all the figures that rank them. */
type Ranker = (card: RoundEntry[], playerId: string) => { tieBreaks: number[]; order: number[] };

/** From each tie-break's field in an export to its name. */
export const TIE_BREAKS: Record<Tournament['format'], Record<string, string>> = {
  'round-robin': { sonnebornBerger: 'Sonneborn–Berger', wins: 'Wins' },
  swiss: { buchholz: 'Buchholz', sonnebornBerger: 'Sonneborn–Berger' },
  knockout: { roundReached: 'Round reached' },
};

/** Who goes on from a decided pairing of a knockout: nobody if both missed it, and from a tie the higher seed. */
export function victorOf(tournament: Tournament, pairing: Pairing): string | undefined {
  if (hasFirstRules(tournament)) return first.victorOf(tournament, pairing);
  const { playerIds, games } = pairing;
  if (playerIds.length < 2) return playerIds[0];
  // A withdrawn player does not go on, whatever they had won before.
  const points = games.findLast(({ id }) => id === undefined)?.points ?? pointsIn(pairing);
  const most = Math.max(...points);
  const leaders = playerIds.filter((_, side) => most > 0 && points[side] === most);
  return tournament.playerIds.find((id) => leaders.includes(id));
}

/** Unplayed rounds count as in FIDE's tie-break regulations of March 2026 (C.07, article 16). */
function swiss({ gamesPerPairing }: Tournament, rounds: Rounds, cards: Cards): Ranker {
  const draw = gamesPerPairing / 2;
  const adjusted = new Map<string | undefined, number>();
  for (const [id, card] of cards) {
    const last = card.findLastIndex((entry) => entry.kind === 'played' || isFreeWin(entry));
    adjusted.set(
      id,
      totalOf(card, ({ kind, points }, index) => (kind === 'unpaired' && index > last ? draw : points)),
    );
  }
  return (card) => {
    const score = scoreOf(card);
    const opposition = ({ kind, opponent }: RoundEntry): number => {
      const theirs = adjusted.get(opponent) ?? draw * rounds.length;
      return kind === 'played' ? theirs : Math.min(score, theirs);
    };
    const tieBreaks = [totalOf(card, opposition), totalOf(card, (entry) => entry.points * opposition(entry))];
    return { tieBreaks, order: [score, ...tieBreaks] };
  };
}

function roundRobin(_tournament: Tournament, _rounds: Rounds, cards: Cards): Ranker {
  return (card) => {
    const tieBreaks = [
      totalOf(card, ({ points, opponent = '' }) => points * scoreOf(cards.get(opponent))),
      totalOf(card, ({ wins }) => wins),
    ];
    return { tieBreaks, order: [scoreOf(card), ...tieBreaks] };
  };
}

/** Two who both missed their pairing rank below those who lost in that round. */
function knockout(tournament: Tournament, rounds: Rounds): Ranker {
  const runs = new Map<string, { reached: number; missed: boolean }>();
  for (const [index, round] of rounds.entries()) {
    for (const pairing of round) {
      const isOver = isDecided(pairing);
      const victor = isOver ? victorOf(tournament, pairing) : undefined;
      for (const id of pairing.playerIds)
        runs.set(id, { reached: index + 1 + Number(id === victor), missed: isOver && victor === undefined });
    }
  }
  return (_, playerId) => {
    const { reached = 0, missed = false } = runs.get(playerId) ?? {};
    return { tieBreaks: [reached], order: [reached, Number(!missed)] };
  };
}

const RANKERS = { swiss, 'round-robin': roundRobin, knockout };

/** Best first, and equals in seeding order. */
export function standingsOf(tournament: Tournament, rounds: Rounds): Standing[] {
  if (hasFirstRules(tournament)) return first.standingsOf(tournament, rounds);
  const cards = scorecardsOf(tournament, rounds);
  const ranker = RANKERS[tournament.format](tournament, rounds, cards);
  return inRankOrder(
    [...cards].map(([playerId, card]) => ({ playerId, score: scoreOf(card), ...ranker(card, playerId) })),
  );
}
