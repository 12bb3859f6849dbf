import * as first from '../upcasters/first-standings.js';
import { inRankOrder, type Standing } from './ranking.js';
import { isDecided, leadIn, type Pairing, type SCORINGS, type Tournament } from './records.js';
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

export type { Standing };

type Cards = ReadonlyMap<string, RoundEntry[]>;

/** Gives a player's tie-breaks, and all the figures that rank them. */
type Ranker = (card: RoundEntry[], playerId: string) => { tieBreaks: number[]; order: number[] };

type Kind = Pick<Tournament, 'format' | 'seats'> & { scoring?: (typeof SCORINGS)[number] };

interface Ranking {
  names: Record<string, string>;
  ranker: (tournament: Tournament, rounds: Rounds, cards: Cards) => Ranker;
}

/** Who goes on from a decided pairing of a knockout: nobody if both missed it, and from a tie the higher seed. */
export function victorOf(tournament: Tournament, pairing: Pairing): string | undefined {
  if (hasFirstRules(tournament)) return first.victorOf(tournament, pairing);
  const { playerIds, games } = pairing;
  if (playerIds.length < 2) return playerIds[0];
  // A withdrawn player does not go on, whatever they had won before.
  const forfeit = games.findLast(({ id }) => id === undefined)?.points;
  if (forfeit) return playerIds.find((_, side) => forfeit[side]);
  if (!games.some(({ points }) => points?.some(Boolean))) return undefined;
  const lead = leadIn(pairing);
  return lead === 0 ? tournament.playerIds.find((id) => playerIds.includes(id)) : playerIds[lead > 0 ? 0 : 1];
}

function winsOf(card: readonly RoundEntry[]): number {
  return totalOf(card, ({ wins }) => wins);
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
    const opposition = ({ kind, opponents: [opponent] }: RoundEntry): number => {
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
      totalOf(card, ({ points, opponents: [opponent = ''] }) => points * scoreOf(cards.get(opponent))),
      winsOf(card),
    ];
    return { tieBreaks, order: [scoreOf(card), ...tieBreaks] };
  };
}

/** A round counts with the mean score of its opponents, and one without any with the player's own. */
function swissByMeans(_tournament: Tournament, _rounds: Rounds, cards: Cards): Ranker {
  const scores = new Map([...cards].map(([id, card]) => [id, scoreOf(card)]));
  return (card) => {
    const score = scoreOf(card);
    const opposition = ({ opponents }: RoundEntry): number =>
      opponents.length > 0
        ? opponents.reduce((total, id) => total + (scores.get(id) ?? 0), 0) / opponents.length
        : score;
    const tieBreaks = [totalOf(card, opposition), winsOf(card)];
    return { tieBreaks, order: [score, ...tieBreaks] };
  };
}

function roundRobinByScores(): Ranker {
  return (card) => ({ tieBreaks: [winsOf(card)], order: [scoreOf(card), winsOf(card)] });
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

/** FIDE's tie-breaks are made for games of two that give 1, ½ or 0. */
function rankingOf({ format, scoring, seats = 2 }: Kind): Ranking {
  if (format === 'knockout') return { names: { roundReached: 'Round reached' }, ranker: knockout };
  if (format === 'round-robin')
    return scoring === 'scores'
      ? { names: { wins: 'Wins' }, ranker: roundRobinByScores }
      : { names: { sonnebornBerger: 'Sonneborn–Berger', wins: 'Wins' }, ranker: roundRobin };
  return scoring === 'scores' || seats > 2
    ? { names: { buchholz: 'Buchholz', wins: 'Wins' }, ranker: swissByMeans }
    : { names: { buchholz: 'Buchholz', sonnebornBerger: 'Sonneborn–Berger' }, ranker: swiss };
}

/** From each tie-break's field in an export to its name. */
export function tieBreaksOf(tournament: Kind): Record<string, string> {
  return rankingOf(tournament).names;
}

/** Best first, and equals in seeding order. */
export function standingsOf(tournament: Tournament, rounds: Rounds): Standing[] {
  if (hasFirstRules(tournament)) return first.standingsOf(tournament, rounds);
  const cards = scorecardsOf(tournament, rounds);
  const ranker = rankingOf(tournament).ranker(tournament, rounds, cards);
  return inRankOrder(
    [...cards].map(([playerId, card]) => {
      const { tieBreaks, order } = ranker(card, playerId);
      return {
        playerId,
        score: rounded(scoreOf(card)),
        tieBreaks: tieBreaks.map(rounded),
        order: order.map(rounded),
      };
    }),
  );
}
