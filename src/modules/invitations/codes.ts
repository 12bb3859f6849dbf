import { randomInt } from 'node:crypto';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Sql } from '../../database/sql.js';
import { CODE_RECORD } from '../../domain/invitations/invitations.js';
import type { SideTable } from '../../event-store/side-table.js';
import { sha256 } from '../../proofs/node/hashes.js';

/** None that can be taken for another on a projector, and no vowels to spell with. */
const ALPHABET = '23456789BCDFGHJKMNPQRSTVWXZ';

@Entity('invitation_codes')
export class CodeRow {
  @PrimaryColumn('bytea') hash!: string;
  @Column('integer', { name: 'league_id' }) leagueId!: number;
  @Column('uuid', { name: 'invitation_id' }) invitationId!: string;
}

/** Such as K7M-Q2X-9PD: one of 7 × 10^12. */
export function newCode(): string {
  const part = (): string =>
    Array.from({ length: 3 }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
  return [part(), part(), part()].join('-');
}

export function codeHash(typed: string): string {
  return sha256(
    typed
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[\s\p{Pd}]/gu, ''),
  );
}

/** A restore takes a code over from the league that it replaces. */
export async function storeCode(sql: Sql, { hash, leagueId, invitationId }: CodeRow): Promise<void> {
  await sql.query(
    `INSERT INTO invitation_codes VALUES (decode($1, 'hex'), $2, $3)
     ON CONFLICT (hash) DO UPDATE SET league_id = excluded.league_id, invitation_id = excluded.invitation_id`,
    [hash, leagueId, invitationId],
  );
}

const FIELDS = 'hash, league_id AS "leagueId", invitation_id AS "invitationId"';

export async function findCode(sql: Sql, hash: string): Promise<CodeRow | undefined> {
  return (
    await sql.query<CodeRow>(`SELECT ${FIELDS} FROM invitation_codes WHERE hash = decode($1, 'hex')`, [hash])
  )[0];
}

/** A code is looked up before its league is known, so this table is not sharded, and a batch cannot write it. */
export const CODES: SideTable<CodeRow> = {
  entity: CodeRow,
  backup: { as: CODE_RECORD, restore: (code, sql, leagueId) => storeCode(sql, { ...code, leagueId }) },
};
