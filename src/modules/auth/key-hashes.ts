import { Column, Entity, PrimaryColumn } from 'typeorm';
import { inUse } from '../../database/generations.js';
import { KEY_RECORD } from '../../domain/keys/keys.js';
import { LeagueRow } from '../../event-store/entities.js';
import type { SideTable } from '../../event-store/side-table.js';
import type { NewRow } from '../../event-store/submission.js';
import { keyHash } from './key-secret.js';

@Entity('key_hashes')
export class KeyHashRow extends LeagueRow {
  @PrimaryColumn('bytea') hash!: string;
  @Column('uuid', { name: 'key_id' }) keyId!: string;
}

export const KEY_HASHES: SideTable<KeyHashRow> = {
  entity: KeyHashRow,
  backup: {
    as: KEY_RECORD,
    async asOf(rows, sql, { leagueId, position }) {
      const issued = await sql.query<{ id: string }>(
        `SELECT id FROM keys WHERE ${inUse('keys')} AND id = ANY ($2::uuid[]) AND since <= $3`,
        [leagueId, rows.map(({ keyId }) => keyId), position],
      );
      const ids = new Set(issued.map(({ id }) => id));
      return rows.filter(({ keyId }) => ids.has(keyId));
    },
  },
};

/** What is kept of a new key's secret. */
export function keyHashRow(keyId: string, secret: string): NewRow<KeyHashRow> {
  return { entity: KeyHashRow, row: { keyId, hash: keyHash(secret) } };
}
