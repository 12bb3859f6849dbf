import { Injectable } from '@nestjs/common';
import { mayInspect, type Reader } from '../access/privacy.js';
import { AwardRefRow } from '../awards/award-refs.js';
import type { Progress, Receipt } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import { ARCHIVE_VERSION, archiveLine, type ArchiveRecord, type Header } from '../formats/archive.js';
import type { OpenLeague } from '../http/caller.js';
import { codesOf } from '../invitations/codes.js';
import { readLeague } from '../leagues/leagues.js';
import { IdempotencyRow, KeyHashRow, TextRow } from '../ledger/entities.js';
import { eventPages } from '../ledger/log.js';
import { Notary } from '../ledger/notary.js';
import { ExternalIdRow } from '../players/external-ids.js';
import type { Signing } from '../replay/signature-check.js';
import type { LedgerEvent } from '../rules/rulebook.js';

/** A league at one head, with the seeds that the ends of its open games will delete. */
export interface BackupPoint {
  league: OpenLeague;
  seeds: { gameId: string; seed: string }[];
}

type BackupSigning = Signing & { secret: string };

/** `sql` must see one snapshot. */
export async function readBackupPoint(sql: Sql, leagueId: number): Promise<BackupPoint> {
  const league = await readLeague(sql, leagueId);
  const seeds = await sql.query<BackupPoint['seeds'][number]>(
    `SELECT game_id AS "gameId", seed FROM seeds
     WHERE league_id = $1 AND game_id IN (SELECT id FROM games WHERE ${inUse('games')} AND deadline IS NOT NULL)`,
    [leagueId],
  );
  return { league, seeds };
}

async function hasPrivateNotes(sql: Sql, leagueId: number): Promise<boolean> {
  return (
    (await sql.query('SELECT FROM texts WHERE league_id = $1 AND private LIMIT 1', [leagueId])).length > 0
  );
}

function positionOf({ answer }: Pick<IdempotencyRow, 'answer'>): number {
  return (JSON.parse(answer) as { receipt?: Receipt }).receipt?.position ?? 0;
}

function lines(records: ArchiveRecord[]): string {
  return records.map(archiveLine).join('');
}

function header({ slug, position, hash }: OpenLeague, format: Header['format'], signing?: Signing): string {
  const { verifierKey, checkpoint } = signing ?? {};
  const version = signing ? ARCHIVE_VERSION : 1;
  return archiveLine({
    record: 'header',
    format,
    version,
    league: slug,
    head: { position, hash },
    verifierKey,
    checkpoint,
  });
}

function markedText({ digest, salt, text, private: isPrivate }: RowOf<TextRow>): ArchiveRecord {
  return { record: 'text', digest, salt, text, private: isPrivate || undefined };
}

@Injectable()
export class Archives {
  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
  ) {}

  /** The history up to the league's head. Released verifiers read only version 1, which is unsigned and withholds nothing. */
  async *archive(league: OpenLeague, signed: boolean, reader: Reader): AsyncGenerator<string> {
    const withholds = !mayInspect(reader) && (await hasPrivateNotes(this.database, league.leagueId));
    yield header(
      league,
      'playledger-archive',
      signed || withholds ? await this.notary.prove(league) : undefined,
    );
    yield* this.history(this.database, league, ({ digest, salt, text, private: isPrivate }) =>
      isPrivate && !mayInspect(reader)
        ? { record: 'withheld', digest }
        : { record: 'text', digest, salt, text },
    );
    yield await this.end(this.database, league);
  }

  /** Outside any transaction. */
  async signingOf(league: OpenLeague): Promise<BackupSigning> {
    return { ...(await this.notary.prove(league)), secret: await this.notary.secretOf(league.leagueId) };
  }

  /**
   * The history and all else that a restored league needs. Play may go on meanwhile: whatever came after the head
   * is left out, or a restored league would answer a repeated request with an event that it does not have.
   */
  async *backup(
    sql: Sql,
    { league, seeds }: BackupPoint,
    signing: BackupSigning,
    onProgress?: (progress: Progress) => void,
  ): AsyncGenerator<string> {
    const { leagueId, position } = league;
    const issued = new Set<string>();
    yield header(league, 'playledger-backup', signing);
    yield* this.history(sql, league, markedText, (events) => {
      for (const { type, data } of events) if (type === 'KeyIssued') issued.add(data.keyId);
      onProgress?.({ done: events.at(-1)?.position ?? 0, total: position });
    });
    yield archiveLine({ record: 'signing-key', secret: signing.secret });
    yield lines(seeds.map((seed) => ({ record: 'seed', ...seed })));
    for await (const keys of this.database.table(KeyHashRow).pages(sql, leagueId, 'hash')) {
      yield lines(keys.filter(({ keyId }) => issued.has(keyId)).map((key) => ({ record: 'key', ...key })));
    }
    for await (const ids of this.database.table(ExternalIdRow).pages(sql, leagueId, 'playerId')) {
      const due = ids.filter((id) => id.position <= position);
      yield lines(due.map(({ playerId, externalId }) => ({ record: 'external-id', playerId, externalId })));
    }
    yield lines(
      (await codesOf(sql, leagueId)).map(({ invitationId, hash }) => ({
        record: 'invitation',
        invitationId,
        hash,
      })),
    );
    for await (const awards of this.database.table(AwardRefRow).pages(sql, leagueId, 'ref')) {
      yield lines(
        awards
          .filter((award) => award.position <= position)
          .map(({ ref, terms }) => ({ record: 'award', ref, terms })),
      );
    }
    for await (const records of this.database.table(IdempotencyRow).pages(sql, leagueId, 'key')) {
      const due = records.filter((record) => positionOf(record) <= position);
      yield lines(due.map((record) => ({ record: 'idempotency', ...record })));
    }
    yield await this.end(sql, league);
  }

  private async end(sql: Sql, league: OpenLeague): Promise<string> {
    const { settings } = await readLeague(sql, league.leagueId);
    if (settings.erasures === league.settings.erasures) return archiveLine({ record: 'end' });
    throw new Error(
      'A player was erased during the download, so the file would lack texts. It is broken off.',
    );
  }

  private async *history(
    sql: Sql,
    league: OpenLeague,
    recordOf: (text: RowOf<TextRow>) => ArchiveRecord,
    onEvents?: (events: LedgerEvent[]) => void,
  ): AsyncGenerator<string> {
    const { position } = league;
    for await (const events of eventPages(sql, league, { upTo: position })) {
      yield lines(events.map((event) => ({ record: 'event', event })));
      onEvents?.(events);
    }
    for await (const texts of this.database.table(TextRow).pages(sql, league.leagueId, 'digest')) {
      const due = texts.filter((text) => text.position <= position);
      yield lines(due.map(recordOf));
    }
  }
}
