import { isRefusal, type LeagueClient, type Player } from '../client/index.js';
import { UUID_PATTERN } from '../domain/fields.js';
import { nameFault, tidyName } from '../domain/players/names.js';

export function isExternalId(typed: string): boolean {
  return typed.startsWith('ext:');
}

/** Whether the service takes this as it is, in place of a name. */
export function isId(typed: string): boolean {
  return UUID_PATTERN.test(typed) || isExternalId(typed);
}

/** The player with this name, or with the external id after `ext:`. */
export async function findPlayer(league: LeagueClient, typed: string): Promise<Player | undefined> {
  if (isExternalId(typed))
    return league.player(typed).catch((error: unknown) => {
      if (isRefusal(error, 'player-not-found')) return undefined;
      throw error;
    });
  const name = tidyName(typed);
  return nameFault(name) ? undefined : league.playerNamed(name);
}

/** What a route takes for a name, an id or an `ext:` id. */
export async function playerIdOf(league: LeagueClient, typed: string): Promise<string> {
  if (isId(typed)) return typed;
  const player = await league.playerNamed(typed);
  if (!player) throw new Error(`${league.slug} has no player called ${typed}.`);
  return player.id;
}

/** The league's own ids, so that a player who is given in two ways is seen to be one. */
export async function playerIdsFor(league: LeagueClient, typed: readonly string[]): Promise<string[]> {
  const ids = [];
  for (const each of typed)
    ids.push(isExternalId(each) ? (await league.player(each)).id : await playerIdOf(league, each));
  return ids;
}
