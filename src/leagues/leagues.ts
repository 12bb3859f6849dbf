import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import { Directory, leagueNotFound } from '../ledger/directory.js';
import { HEAD_FIELDS, readHead } from '../ledger/heads.js';
import { Refusal } from '../rules/refusal.js';

/** A select list and its tables, which give `OpenLeague` rows. */
export const OPEN_LEAGUE_FIELDS = `${HEAD_FIELDS}, json_build_object('public', public, 'closed', closed,
  'startingPoints', starting_points, 'turnSeconds', turn_seconds, 'erasures', erasures) AS settings`;
export const LEAGUE_TABLES = 'heads JOIN settings USING (league_id, generation)';

export async function readLeague(sql: Sql, leagueId: number): Promise<OpenLeague> {
  const [league] = await sql.query<OpenLeague>(
    `SELECT ${OPEN_LEAGUE_FIELDS} FROM ${LEAGUE_TABLES} WHERE league_id = $1 AND NOT retired`,
    [leagueId],
    { prepared: true },
  );
  if (league) return league;
  await readHead(sql, leagueId); // Throws if a restore has replaced the league.
  throw leagueNotFound();
}

@Injectable()
export class Leagues {
  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
  ) {}

  open(slug: string): Promise<OpenLeague> {
    return this.directory.withLeague(slug, (leagueId) => readLeague(this.database, leagueId));
  }

  find(slug: string): Promise<OpenLeague | undefined> {
    return this.open(slug).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === 'league-not-found') return undefined;
      throw error;
    });
  }
}
