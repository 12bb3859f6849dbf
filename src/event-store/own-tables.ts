import type { Receipt } from '../domain/event.js';
import { IDEMPOTENCY_RECORD } from '../formats/archive.js';
import {
  DeletionRow,
  EventRow,
  HeadRow,
  IdempotencyRow,
  OutageRow,
  PendingScrubRow,
  SeedRow,
  SigningKeyRow,
  SlugRow,
  TextRow,
  TreeNodeRow,
  UptimeRow,
} from './entities.js';
import type { SideTable } from './side-table.js';
import { BLANK_REQUEST } from './write/answers.js';

const IDEMPOTENCY_RECORDS: SideTable<IdempotencyRow> = {
  entity: IdempotencyRow,
  backup: {
    as: IDEMPOTENCY_RECORD,
    // Or a restored league would answer a repeated request with an event that it does not have.
    asOf: (rows, _sql, head) =>
      rows.filter(
        ({ answer }) => (JSON.parse(answer) as { receipt: Receipt }).receipt.position <= head.position,
      ),
  },
  // The records stay: without them, a late retry would add the player again.
  erase: (sql, leagueId, playerId) =>
    sql.query(
      `UPDATE idempotency_records SET request = decode($3, 'hex')
       WHERE league_id = $1 AND answer LIKE '{"about":%' AND strpos(answer, $2) > 0`,
      [leagueId, playerId, BLANK_REQUEST],
    ),
};

const TEXTS: SideTable<TextRow> = {
  entity: TextRow,
  backup: 'part of the history',
  erase: (sql, leagueId, playerId) =>
    sql.query('DELETE FROM texts WHERE league_id = $1 AND $2::uuid = ANY (player_ids)', [leagueId, playerId]),
};

export const EVENT_STORE_TABLES: SideTable[] = [
  ...[HeadRow, SlugRow, EventRow, SeedRow, SigningKeyRow, OutageRow].map((entity): SideTable => ({
    entity,
    backup: 'part of the history',
  })),
  TEXTS,
  IDEMPOTENCY_RECORDS,
  { entity: TreeNodeRow, backup: 'rebuilt from the log' },
  { entity: UptimeRow, backup: "no league's" },
  { entity: DeletionRow, backup: "no league's" },
  { entity: PendingScrubRow, backup: "no league's" },
];
