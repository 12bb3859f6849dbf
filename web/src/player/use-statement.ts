import { useEffect, useRef } from 'preact/hooks';
import type { LeagueClient, StatementLine } from '../../../src/client/index.js';
import { playerIdsOf } from '../../../src/domain/events.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { useLeague } from '../data/league.js';
import { eventsOfPlayer } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

interface Statement {
  lines: StatementLine[];
  complete: boolean;
  /** It knows of every erasure up to this position. */
  since: number;
}

type FullPages = Omit<Statement, 'complete'> & { cursor?: string };

/** An erasure, of an opponent too, takes notes out of lines that were already read. */
async function stillTrue(api: LeagueClient, pages: FullPages): Promise<FullPages> {
  if (pages.cursor === undefined) return pages;
  const erasures = await api.events({ type: 'PlayerErased', after: pages.since, order: 'newest', limit: 1 });
  const [erasure] = erasures.items;
  return erasure ? { lines: [], since: erasure.position } : pages;
}

/** A statement only grows, so its full pages are read once, and a refresh reads on from the last of them. */
export function useStatement(playerId: string): Read<Statement> {
  const { api, league } = useLeague();
  const fullPages = useRef<FullPages>({ lines: [], since: league.head.position });
  const statement = useRead(
    'statement',
    async () => {
      const { lines: earlier, cursor, since } = await stillTrue(api, fullPages.current);
      const page = await api.statement(playerId, { limit: LIMITS.pageRows, cursor });
      const lines = earlier.concat(page.items);
      if (page.next !== null) fullPages.current = { lines, cursor: page.next, since };
      return { lines, complete: page.next === null, since };
    },
    [playerId],
    eventsOfPlayer(playerId, (event) => event.type === 'GameVoided' || playerIdsOf(event).includes(playerId)),
  );
  useEffect(() => {
    if (statement.data?.complete === false) statement.reload();
  }, [statement.data]);
  return statement;
}
