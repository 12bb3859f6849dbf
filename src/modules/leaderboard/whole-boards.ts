import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { inIndexOrder } from '../database/index-order.js';
import type { Sql } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import { erasedName } from '../rules/names.js';
import { type BoardRow, type Placed, rankBoard } from '../rules/standing.js';

export type PlacedRow = BoardRow & Placed;

const PLAYERS_A_STATEMENT = 1_000;
const MOST_KEPT_ROWS = 200_000;
const KEPT_MS = 30_000;

const TALLY = 'played, won, lost, tied, points, reached';

// A player who has not changed since the position needs no look into the standings.
const ROWS_AT = `
  SELECT players.id, past.*, 0 AS rank
  FROM ${inIndexOrder(`SELECT * FROM players WHERE ${inUse('players')} AND id > $3`, 'id', PLAYERS_A_STATEMENT)} players
  LEFT JOIN LATERAL (
    SELECT players.name, players.later ->> 'group' AS "group", ${TALLY} WHERE players.position <= $2 AND players.status = 'active'
    UNION ALL
    SELECT CASE WHEN name_digest = players.name_digest THEN players.name
                ELSE (SELECT text FROM texts WHERE league_id = $1 AND digest = latest.name_digest) END,
      (SELECT text FROM texts WHERE league_id = $1 AND digest = latest.group_digest), ${TALLY}
    FROM (SELECT * FROM standings
          WHERE ${inUse('standings')} AND player_id = players.id AND position <= $2
          ORDER BY position DESC LIMIT 1) latest
    WHERE players.position > $2 AND active) past ON true
  ORDER BY players.id`;

type FoundRow = Omit<PlacedRow, 'name' | 'points'> & { name: string | null; points: number | null };

/** `position` is the end of a command. */
export async function readWholeBoard(
  sql: Sql,
  leagueId: number,
  position: number,
  signal?: AbortSignal,
): Promise<PlacedRow[]> {
  const board: PlacedRow[] = [];
  for (let after: string | undefined = '00000000-0000-0000-0000-000000000000'; after !== undefined;) {
    signal?.throwIfAborted();
    const rows: FoundRow[] = await sql.query(ROWS_AT, [leagueId, position, after]);
    for (const row of rows) {
      row.name ??= erasedName(row.id);
      if (row.points !== null) board.push(row as PlacedRow);
    }
    after = rows[PLAYERS_A_STATEMENT - 1]?.id;
  }
  return rankBoard(board);
}

/**
 * The whole board at any position: for past pages, exports and snapshots. The cost grows with the players and
 * not with the events. It is read in short statements, which agree because the past does not change.
 */
@Injectable()
export class WholeBoards {
  private readonly kept = new LRUCache<string, PlacedRow[]>({
    maxSize: MOST_KEPT_ROWS,
    sizeCalculation: (rows) => rows.length + 100,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly database: Database) {}

  /** `position` is the end of a command. The caller holds the share `boards`. */
  async at(
    { leagueId, generation, settings }: OpenLeague,
    position: number,
    signal?: AbortSignal,
  ): Promise<readonly PlacedRow[]> {
    const key = [leagueId, generation, settings.erasures, position].join();
    const ready = this.kept.get(key);
    if (ready) return ready;
    const rows = await readWholeBoard(this.database, leagueId, position, signal);
    this.kept.set(key, rows);
    return rows;
  }
}
