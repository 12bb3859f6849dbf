import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import type { Outage } from '../../domain/games/lost-time.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { CheckpointSigner } from '../../event-store/checkpoint-signer.js';
import { TextRow } from '../../event-store/entities.js';
import { eventPages } from '../../event-store/log.js';
import type { Outages } from '../../event-store/outages.js';
import { Inventory } from '../../event-store/ownership.js';
import type { SideTable } from '../../event-store/side-table.js';
import { ARCHIVE_VERSION, archiveLine, type ArchiveRecord, type Header } from '../../formats/archive.js';
import type { OpenLeague } from '../../http/caller.js';
import type { Progress } from '../../proofs/reports.js';
import type { Signing } from '../../verifier/signature-check.js';
import { readLeague } from '../leagues/index.js';

/** A league at one head, with the seeds that the ends of its open games will delete. */
export interface BackupPoint {
  league: OpenLeague;
  seeds: { gameId: string; seed: string }[];
  outages: Outage[];
}

export interface ArchiveOptions {
  signed?: boolean;
  /** The caller checks that the reader may have them. */
  privateNotes?: boolean;
}

type BackupSigning = Signing & { secret: string };

/** `sql` must see one snapshot. */
export async function readBackupPoint(sql: Sql, leagueId: number, outages: Outages): Promise<BackupPoint> {
  const league = await readLeague(sql, leagueId);
  const seeds = await sql.query<BackupPoint['seeds'][number]>(
    `SELECT game_id AS "gameId", seed FROM seeds
     WHERE league_id = $1 AND game_id IN (SELECT id FROM games WHERE ${inUse('games')} AND deadline IS NOT NULL)`,
    [leagueId],
  );
  return { league, seeds, outages: await outages.untilRestored(sql, leagueId) };
}

async function hasPrivateNotes(sql: Sql, leagueId: number): Promise<boolean> {
  return (
    (await sql.query('SELECT FROM texts WHERE league_id = $1 AND private LIMIT 1', [leagueId])).length > 0
  );
}

function lines(records: ArchiveRecord[]): string {
  return records.map(archiveLine).join('');
}

function header({ slug, position, hash }: OpenLeague, format: Header['format'], signing?: Signing): string {
  const { verifierKey, checkpoint } = signing ?? {};
  return archiveLine({
    record: 'header',
    format,
    version: ARCHIVE_VERSION,
    league: slug,
    head: { position, hash },
    verifierKey,
    checkpoint,
  });
}

function markedText({ digest, salt, text, private: isPrivate }: RowOf<TextRow>): ArchiveRecord {
  return { record: 'text', digest, salt, text, private: isPrivate || undefined };
}

function publicText(row: RowOf<TextRow>): ArchiveRecord {
  return row.private ? { record: 'withheld', digest: row.digest } : markedText(row);
}

@Injectable()
export class Archives {
  constructor(
    private readonly database: Database,
    private readonly checkpoints: CheckpointSigner,
    private readonly inventory: Inventory,
  ) {}

  /** The history up to the league's head. An archive that withholds a note is signed, whatever `signed` says. */
  async *archive(
    league: OpenLeague,
    { signed = true, privateNotes = false }: ArchiveOptions,
  ): AsyncGenerator<string> {
    const isSigned = signed || (!privateNotes && (await hasPrivateNotes(this.database, league.leagueId)));
    yield header(league, 'playledger-archive', isSigned ? await this.checkpoints.prove(league) : undefined);
    yield* this.history(this.database, league, privateNotes ? markedText : publicText);
    yield await this.end(this.database, league);
  }

  /** Outside any transaction. */
  async signingOf(league: OpenLeague): Promise<BackupSigning> {
    return {
      ...(await this.checkpoints.prove(league)),
      secret: await this.checkpoints.secretOf(league.leagueId),
    };
  }

  /**
   * The history and all else that a restored league needs. Play may go on meanwhile: whatever came after the head
   * is left out.
   */
  async *backup(
    sql: Sql,
    { league, seeds, outages }: BackupPoint,
    signing: BackupSigning,
    onProgress?: (progress: Progress) => void,
  ): AsyncGenerator<string> {
    const { position } = league;
    yield header(league, 'playledger-backup', signing);
    yield* this.history(sql, league, markedText, (events) => {
      onProgress?.({ done: events.at(-1)?.position ?? 0, total: position });
    });
    yield archiveLine({ record: 'signing-key', secret: signing.secret });
    yield lines(seeds.map((seed) => ({ record: 'seed', ...seed })));
    yield lines(
      outages.map(({ fromMs, untilMs }) => ({
        record: 'outage',
        fromMs,
        untilMs: untilMs < Infinity ? untilMs : undefined,
      })),
    );
    for (const table of this.inventory.tables) yield* this.rowsOf(table, sql, league);
    yield await this.end(sql, league);
  }

  private async *rowsOf({ entity, backup }: SideTable, sql: Sql, league: OpenLeague): AsyncGenerator<string> {
    if (typeof backup === 'string') return;
    const table = this.database.table<{ position?: number }>(entity);
    const { record, fields } = backup.as;
    const fieldsOf = (row: Record<string, unknown>): object =>
      Object.fromEntries(Object.keys(fields).map((field) => [field, row[field]]));
    for await (const page of table.pages(sql, league.leagueId, table.keyFields[0] ?? 'position')) {
      const rows =
        (await backup.asOf?.(page, sql, league)) ??
        page.filter(({ position = 0 }) => position <= league.position);
      yield rows.map((row) => `${JSON.stringify({ record, ...fieldsOf(row) })}\n`).join('');
    }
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
