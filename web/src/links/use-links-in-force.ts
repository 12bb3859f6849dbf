import { useEffect } from 'preact/hooks';
import { everyItem, type LeagueClient } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';
import { forgetLinks, type MadeLink } from './made-links.js';
import { type Details, useHolders } from './use-holders.js';

export type NamedLink = MadeLink & Details & { holder: string };

interface KeyNews {
  /** From a key's id to its player's name today. */
  holders: Map<string, string>;
  revoked: Set<string>;
}

/** Events bring their players' latest names, so a few links in a large league need no list of everyone. */
async function keyNewsAfter(api: LeagueClient, after: number): Promise<KeyNews> {
  const news: KeyNews = { holders: new Map(), revoked: new Set() };
  const names: Record<string, string> = {};
  for (const wanted of ['KeyIssued', 'KeyRevoked'] as const) {
    const events = everyItem(async (paging) => {
      const page = await api.events({ ...paging, type: wanted, after });
      Object.assign(names, page.names);
      return page;
    });
    for await (const { type, data } of events) {
      if (type === 'KeyRevoked') news.revoked.add(data.keyId);
      if (type !== 'KeyIssued' || data.playerId === undefined) continue;
      const name = names[data.playerId];
      if (name !== undefined) news.holders.set(data.keyId, name);
    }
  }
  return news;
}

/** Those of these links that still work, under today's names. Removing or erasing a player revokes theirs. */
export function useLinksInForce(links: MadeLink[]): Read<KeyNews> & { inForce: NamedLink[] } {
  const { api } = useLeague();
  const after = links.reduce((first, { position }) => Math.min(first, position), Infinity) - 1;
  const news = useRead(
    'key news',
    () => keyNewsAfter(api, after),
    [after],
    eventsOfType('KeyIssued', 'KeyRevoked'),
  );
  const details = useHolders(links);
  const { data } = news;
  useEffect(() => data && forgetLinks(data.revoked), [data]);
  const inForce = links.flatMap((link) => {
    const holder = data?.holders.get(link.keyId) ?? link.holder;
    return holder === undefined || data?.revoked.has(link.keyId)
      ? []
      : [{ ...link, ...details.data?.get(link.playerId), holder }];
  });
  return { ...news, data: details.data && data, error: news.error ?? details.error, inForce };
}
