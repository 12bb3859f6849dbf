import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import { erasedName } from '../../domain/players/names.js';
import { type BoardRow, type Placed, rankBoard } from '../../domain/players/standing.js';
import { chunksOf } from '../../formats/chunks.js';
import type { OpenLeague } from '../../http/caller.js';

export type PlacedRow = BoardRow & Placed;

const PLAYERS_A_STATEMENT = 1_000;
const MOST_KEPT_ROWS = 200_000;
const KEPT_MS = 30_000;

const TALLY = 'played, won, lost, tied, points, reached';

// A player who has not changed since the position needs no look into the standings.
const rowsAt = (players: string): string => `
  SELECT players.id, past.*, 0 AS rank
  FROM ${players} players
  LEFT JOIN LATERAL (
    SELECT players.name, players.group_name AS "group", ${TALLY} WHERE players.position <= $2 AND players.status = 'active' AND NOT players.banned
    UNION ALL
    SELECT CASE WHEN name_digest = players.name_digest THEN players.name
                ELSE (SELECT text FROM texts WHERE league_id = $1 AND digest = latest.name_digest) END,
      (SELECT text FROM texts WHERE league_id = $1 AND digest = latest.group_digest), ${TALLY}
    FROM (SELECT * FROM standings
          WHERE ${inUse('standings')} AND player_id = players.id AND position <= $2
          ORDER BY position DESC LIMIT 1) latest
    WHERE players.position > $2 AND active) past ON true
  ORDER BY players.id`;

const NEXT_ROWS = rowsAt(
  inIndexOrder(`SELECT * FROM players WHERE ${inUse('players')} AND id > $3`, 'id', PLAYERS_A_STATEMENT),
);

const GIVEN_ROWS = rowsAt(`(SELECT found.* FROM unnest($3::uuid[]) AS wanted,
  LATERAL (SELECT * FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found)`);

type FoundRow = Omit<PlacedRow, 'name' | 'points'> & { name: string | null; points: number | null };

function onBoard(rows: FoundRow[]): PlacedRow[] {
  for (const row of rows) row.name ??= erasedName(row.id);
  return rows.filter((row): row is PlacedRow => row.points !== null);
}

/** Those of these players who were on the board at `position`, as they were then, in batches and with no ranks. */
export async function* playersAt(
  sql: Sql,
  leagueId: number,
  position: number,
  playerIds: Iterable<string>,
  signal?: AbortSignal,
): AsyncGenerator<PlacedRow[]> {
  for (const ids of chunksOf(playerIds, PLAYERS_A_STATEMENT)) {
    signal?.throwIfAborted();
    yield onBoard(await sql.query(GIVEN_ROWS, [leagueId, position, ids]));
  }
}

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
    const rows: FoundRow[] = await sql.query(NEXT_ROWS, [leagueId, position, after]);
    board.push(...onBoard(rows));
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

  constructor(private readonly database: Database) {
    database.clearWhenReplaced(this.kept);
  }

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
