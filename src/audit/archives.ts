import { Injectable } from '@nestjs/common';
import type { Progress } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { ARCHIVE_VERSION, archiveLine, type ArchiveRecord, type Header } from '../formats/archive.js';
import type { OpenLeague } from '../http/caller.js';
import { readLeague } from '../leagues/leagues.js';
import { IdempotencyRow, KeyHashRow, TextRow } from '../ledger/entities.js';
import { eventPages } from '../ledger/log.js';
import { IN_USE } from '../ledger/projection.js';

function lines(records: ArchiveRecord[]): string {
  return records.map(archiveLine).join('');
}

@Injectable()
export class Archives {
  constructor(private readonly database: Database) {}

  /** The history up to the league's head, for an auditor. */
  async *archive(league: OpenLeague): AsyncGenerator<string> {
    yield* this.history(this.database, league, 'playledger-archive');
    const { settings } = await readLeague(this.database, league.leagueId);
    if (settings.erasures !== league.settings.erasures) {
      throw new Error(
        'A player was erased during the download, so the archive would lack texts. It is broken off.',
      );
    }
    yield archiveLine({ record: 'end' });
  }

  /** The history and all else that a restored league needs. `sql` must see one snapshot throughout. */
  async *backup(
    sql: Sql,
    league: OpenLeague,
    onProgress?: (progress: Progress) => void,
  ): AsyncGenerator<string> {
    const { leagueId } = league;
    yield* this.history(sql, league, 'playledger-backup', onProgress);
    const seeds = await sql.query<{ gameId: string; seed: string }>(
      `SELECT game_id AS "gameId", seed FROM seeds
       WHERE league_id = $1 AND game_id IN (SELECT id FROM games WHERE ${IN_USE} AND deadline IS NOT NULL)`,
      [leagueId],
    );
    yield lines(seeds.map((seed) => ({ record: 'seed', ...seed })));
    for await (const keys of this.database.table(KeyHashRow).pages(sql, leagueId, 'hash')) {
      yield lines(keys.map((key) => ({ record: 'key', ...key })));
    }
    for await (const records of this.database.table(IdempotencyRow).pages(sql, leagueId, 'key')) {
      yield lines(records.map((record) => ({ record: 'idempotency', ...record })));
    }
    yield archiveLine({ record: 'end' });
  }

  private async *history(
    sql: Sql,
    league: OpenLeague,
    format: Header['format'],
    onProgress?: (progress: Progress) => void,
  ): AsyncGenerator<string> {
    const { slug, position, hash } = league;
    yield archiveLine({
      record: 'header',
      format,
      version: ARCHIVE_VERSION,
      league: slug,
      head: { position, hash },
    });
    for await (const events of eventPages(sql, league, { upTo: position })) {
      yield lines(events.map((event) => ({ record: 'event', event })));
      onProgress?.({ done: events.at(-1)?.position ?? 0, total: position });
    }
    for await (const texts of this.database.table(TextRow).pages(sql, league.leagueId, 'digest')) {
      const due = texts.filter((text) => text.position <= position);
      yield lines(due.map(({ digest, salt, text }) => ({ record: 'text', digest, salt, text })));
    }
  }
}
