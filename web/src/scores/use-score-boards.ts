import type { League, LeagueClient, LeagueSettings } from '../../../src/client/index.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';
import type { ScoreBoard } from './score-words.js';

/** `isShut` makes it ask again once a private league has been opened. */
export function useScoreBoards(api: LeagueClient, isShut: boolean): Read<ScoreBoard[]> {
  return useRead(
    'score boards',
    async () => (await api.boards()).items.filter((board): board is ScoreBoard => board.type === 'score'),
    [api.slug, isShut],
    eventsOfType('BoardCreated', 'BoardChanged'),
  );
}

/** The settings of the preset `scores`. */
function playsNothing({ games, outsideGames, startingPoints }: LeagueSettings): boolean {
  return games?.length === 0 && outsideGames.length === 0 && startingPoints === 0;
}

/** Awards and imports bring points even to a league that plays nothing. */
async function hasHadPoints(api: LeagueClient): Promise<boolean> {
  const [changes, top] = await Promise.all([
    api.events({ type: 'PointsChanged', limit: 1 }),
    api.leaderboard({ limit: 1 }),
  ]);
  return changes.items.length > 0 || top.items.some(({ points }) => points > 0);
}

/** Whether the league has no use for points, bids or games. It has no answer until there is a `league`. */
export function useScoresOnly(api: LeagueClient, league: League | undefined): Read<boolean | undefined> {
  const mayBe = league && playsNothing(league);
  return useRead(
    'scores only',
    async () => mayBe && !(await hasHadPoints(api)),
    [api.slug, mayBe],
    mayBe ? eventsOfType('PointsChanged', 'PlayerImported') : undefined,
  );
}
