import { stat } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import type { Progress } from '../client/contract.js';
import { Database } from '../database/database.js';
import { sqlStateOf } from '../database/errors.js';
import type { Sql } from '../database/sql.js';
import { parseArchiveLine } from '../formats/archive.js';
import { leagueIdOf } from '../ledger/directory.js';
import { insertEmptyHead, newLeagueId, readHead } from '../ledger/heads.js';
import { findEvents } from '../ledger/log.js';
import { Projections } from '../ledger/projection.js';
import { Upkeep } from '../ledger/upkeep.js';
import { lineBatches, withRereadable } from '../replay/archive-file.js';
import type { Section } from '../replay/archive-replay.js';
import { checkBackup, refused } from './backup-check.js';
import type { MovedLeague } from './backups.js';
import { LeagueRestorer } from './league-restorer.js';

type OnProgress = (progress: Progress) => void;

/** The SQL states of a value that no column can hold, and of a key that is there already. */
const REFUSED_ROW = /^2[23]/;

async function stampOf(path: string): Promise<string> {
  const { ino, size, mtimeNs } = await stat(path, { bigint: true });
  return [ino, size, mtimeNs].join();
}

/** Retires the league that has this slug, if it has never had a player. Its events stay. */
async function makeWay(sql: Sql, slug: string): Promise<void> {
  const leagueId = await leagueIdOf(sql, slug);
  if (leagueId === undefined) return;
  const head = await readHead(sql, leagueId, 'write');
  for (const type of ['PlayerAdded', 'PlayerImported'] as const) {
    if ((await findEvents(sql, head, { after: 0, upTo: head.position, limit: 1, type })).length === 0)
      continue;
    throw refused(`The league ${slug} has had players here. Restore into another store.`);
  }
  // No instance has a cache for generation 0, so every write to the old league now misses its guard.
  await sql.query('UPDATE heads SET retired = true, generation = 0 WHERE league_id = $1', [leagueId]);
  await sql.query('DELETE FROM slugs WHERE slug = $1', [slug]);
}

@Injectable()
export class Restores {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly upkeep: Upkeep,
  ) {}

  /** Verifies the whole file, and then writes all its leagues in one transaction. */
  restore(path: string, onProgress?: OnProgress): Promise<MovedLeague[]> {
    const half = (first: boolean): OnProgress => {
      return ({ done, total }) => onProgress?.({ done: first ? done : total + done, total: 2 * total });
    };
    return withRereadable(path, async (file) => {
      const stamp = await stampOf(file);
      const sections = await checkBackup(file, half(true));
      const writeVerified = async (sql: Sql): Promise<void> => {
        await this.write(sql, file, sections, half(false));
        if ((await stampOf(file)) !== stamp) throw refused('The file changed while it was being read.');
      };
      await this.database.transaction(writeVerified, { patient: true }).catch((error: unknown) => {
        if (!REFUSED_ROW.test(sqlStateOf(error) ?? '')) throw error;
        throw refused('The file holds a record that is damaged, or there twice.', error);
      });
      await this.upkeep.afterBulkWrite();
      return sections.map(({ header: { league, head } }) => ({ league, head }));
    });
  }

  private async write(sql: Sql, path: string, sections: Section[], onProgress: OnProgress): Promise<void> {
    for (const { header } of sections) await makeWay(sql, header.league);
    const waiting = sections.values();
    let restorer: LeagueRestorer | undefined;
    for await (const lines of lineBatches(path, onProgress)) {
      for (const record of lines.map(parseArchiveLine)) {
        if (typeof record === 'string') continue; // A blank line: any other would not have verified.
        if (record.record === 'header') restorer = await this.begin(sql, waiting.next().value as Section);
        else if (record.record === 'end') await restorer?.finish();
        else if (restorer?.add(record)) await restorer.flush();
      }
    }
  }

  private async begin(sql: Sql, section: Section): Promise<LeagueRestorer> {
    const slug = section.header.league;
    const leagueId = await newLeagueId(sql);
    await sql.query('INSERT INTO slugs (slug, league_id) VALUES ($1, $2)', [slug, leagueId]);
    await insertEmptyHead(sql, leagueId, slug, this.projections.version);
    return new LeagueRestorer(this.database, this.projections, sql, await readHead(sql, leagueId), section);
  }
}
