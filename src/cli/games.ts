import type { GameSet } from '../domain/games/game-set.js';
import { UsageError } from './failure.js';
import { gameFilesOf, type GlobalFlags } from './target.js';

/** The built-in games, and those of --games. A module that cannot be used is wrong usage, as any bad setting is. */
export async function gamesOf(flags: Pick<GlobalFlags, 'games'>): Promise<GameSet> {
  const { loadGames } = await import('../game-sdk/load.js');
  return loadGames(gameFilesOf(flags)).catch((cause: unknown) => {
    throw new UsageError((cause as Error).message, { cause });
  });
}
