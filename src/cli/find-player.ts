import type { LeagueClient } from '../client/index.js';
import { UUID_PATTERN } from '../rules/fields.js';

/** A name, or an id. */
export async function playerIdOf(league: LeagueClient, typed: string): Promise<string> {
  if (UUID_PATTERN.test(typed)) return typed;
  const player = await league.playerNamed(typed);
  if (!player) throw new Error(`${league.slug} has no player called ${typed}.`);
  return player.id;
}

export async function playerIdsFor(league: LeagueClient, typed: readonly string[]): Promise<string[]> {
  const ids = [];
  for (const each of typed) ids.push(await playerIdOf(league, each));
  return ids;
}
