import { everyItem, isRefusal, type LeagueClient, type Player } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

/** For more than these, the whole list takes fewer requests. */
const ASKED_SINGLY = 5;

export type Details = Pick<Player, 'group' | 'externalId'>;

/** What tells two players of one name apart. */
export const detailsText = ({ group, externalId }: Details = {}): string =>
  [group, externalId].filter(Boolean).join(' · ');

async function playerIfActive(api: LeagueClient, id: string): Promise<Player[]> {
  try {
    return [await api.player(id)];
  } catch (error) {
    if (isRefusal(error, 'player-not-found')) return [];
    throw error;
  }
}

/** The group and the student number of the players who hold these keys, by their ids. */
export function useHolders(keys: { playerId?: string }[]): Read<Map<string | undefined, Details>> {
  const { api } = useLeague();
  const ids = [...new Set(keys.flatMap(({ playerId }) => playerId ?? []))];
  const areFew = ids.length <= ASKED_SINGLY;
  return useRead(
    'holders',
    async () => {
      const players = areFew
        ? (await Promise.all(ids.map((id) => playerIfActive(api, id)))).flat()
        : await collect(everyItem((paging) => api.players(paging)));
      return new Map<string | undefined, Details>(
        players.map(({ id, group, externalId }) => [id, { group, externalId }]),
      );
    },
    [areFew && ids.join()],
    eventsOfType('PlayerAdded', 'PlayerImported', 'PlayerGrouped'),
  );
}
