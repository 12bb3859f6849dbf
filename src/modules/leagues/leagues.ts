import { Injectable } from '@nestjs/common';
import { BatchLoader } from '../../database/batch-loader.js';
import { Database } from '../../database/database.js';
import { ofItsHead } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import { SETTINGS } from '../../domain/leagues/settings.js';
import { Refusal } from '../../domain/refusal.js';
import { Directory, leagueNotFound } from '../../event-store/directory.js';
import { type Head, HEAD_FIELDS, readHead } from '../../event-store/heads.js';
import type { OpenLeague } from '../../http/caller.js';
import { leagueOfRow, OPTIONAL_FIELDS, type SettingsRow } from './settings.projection.js';

const LEAGUE_FIELDS = [...Object.keys(SETTINGS), 'erasures', ...OPTIONAL_FIELDS]
  .map((field) => `'${field}', settings.${field.replace(/[A-Z]/g, '_$&').toLowerCase()}`)
  .join(', ');

/** A league's head and settings. This is SQL, because it runs for every read, and inside a backup's transaction. */
export async function readLeague(sql: Sql, leagueId: number): Promise<OpenLeague> {
  const [found] = await sql.query<Head & { settings: SettingsRow }>(
    `SELECT ${HEAD_FIELDS}, json_build_object(${LEAGUE_FIELDS}) AS settings
     FROM heads JOIN settings ON ${ofItsHead('settings')} WHERE heads.league_id = $1 AND NOT retired`,
    [leagueId],
    { prepared: true },
  );
  if (found) return { ...found, settings: leagueOfRow(found.settings) };
  await readHead(sql, leagueId); // Throws if a restore has replaced the league.
  throw leagueNotFound();
}

@Injectable()
export class Leagues {
  private readonly lookUps = new BatchLoader((slug) =>
    this.directory.withLeague(slug, (leagueId) => readLeague(this.database, leagueId)),
  );

  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
  ) {}

  open(slug: string): Promise<OpenLeague> {
    return this.lookUps.ask(slug, undefined);
  }

  find(slug: string): Promise<OpenLeague | undefined> {
    return this.open(slug).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === 'league-not-found') return undefined;
      throw error;
    });
  }
}
