import { useEffect, useRef } from 'preact/hooks';
import type { StatementLine } from '../../../src/client/index.js';
import { playerIdsOf } from '../../../src/rules/events.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { useLeague } from '../data/league.js';
import { type Read, useRead } from '../data/use-read.js';

interface Statement {
  lines: StatementLine[];
  complete: boolean;
}

/** A statement only grows, so its full pages are read once, and a refresh reads on from the last of them. */
export function useStatement(playerId: string): Read<Statement> {
  const { api } = useLeague();
  const read = useRef<{ lines: StatementLine[]; cursor?: string }>({ lines: [] });
  const statement = useRead(
    'statement',
    async () => {
      const page = await api.statement(playerId, { limit: LIMITS.pageRows, cursor: read.current.cursor });
      const lines = read.current.lines.concat(page.items);
      if (page.next !== null) read.current = { lines, cursor: page.next };
      return { lines, complete: page.next === null };
    },
    [playerId],
    (event) => event.type === 'GameVoided' || playerIdsOf(event).includes(playerId),
  );
  useEffect(() => {
    if (statement.data?.complete === false) statement.reload();
  }, [statement.data]);
  return statement;
}
