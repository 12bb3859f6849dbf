import { stat } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { sqlStateOf } from '../../../database/errors.js';
import type { Sql } from '../../../database/sql.js';
import { GameSet } from '../../../domain/games/game-set.js';
import { LeagueRetired } from '../../../event-store/committed.js';
import { claimSlug, readHead, retire } from '../../../event-store/heads.js';
import { findEvents } from '../../../event-store/log.js';
import { Maintenance } from '../../../event-store/maintenance.js';
import { Outages, type StoredOutage } from '../../../event-store/outages.js';
import { Inventory } from '../../../event-store/ownership.js';
import { Projections } from '../../../event-store/projection.js';
import { parseArchiveLine } from '../../../formats/archive.js';
import type { Progress } from '../../../proofs/reports.js';
import { lineBatches, withRereadable } from '../../../verifier/archive-file.js';
import type { Section } from '../../../verifier/archive-replay.js';
import {
  checkBackup,
  type CheckedLeague,
  type CheckOptions,
  findingsOf,
} from '../../../verifier/backup-check.js';
import { RestoreRefused } from '../../../verifier/restore-refused.js';
import type { MovedLeague } from './backups.js';
import { type KeyInForce, keysInForce } from './keys-in-force.js';
import { LeagueRestorer } from './league-restorer.js';

type OnProgress = (progress: Progress) => void;

export interface RestoreOptions extends CheckOptions {
  /** Takes a league whose chain is whole even if its history breaks the rules. */
  acceptProblems?: boolean;
}

export interface RestoredLeague extends MovedLeague {
  /** The problems that it was taken with, as lines to show. */
  accepted?: string[];
  /** The backup had no signing key. */
  hasNewKey?: true;
  /** As of the backup, so any that was revoked since is among them. */
  keys: KeyInForce[];
}

/** The advisory lock at which restores take turns, so that each finds the leagues of the one before. */
const RESTORE_LOCK = 0x706c7273;

/** The SQL states of a value that no column can hold, and of a key that is there already. */
const REFUSED_ROW = /^2[23]/;

async function stampOf(path: string): Promise<string> {
  const { ino, size, mtimeNs } = await stat(path, { bigint: true });
  return [ino, size, mtimeNs].join();
}

function refuseUnfit(checked: CheckedLeague[], acceptProblems = false): void {
  const unfit = checked.filter(({ state }) => (acceptProblems ? state === 'damaged' : state !== 'sound'));
  if (unfit.length === 0) return;
  const details = unfit.flatMap(findingsOf);
  if (unfit.some(({ state }) => state === 'against-the-rules')) {
    details.push('--accept-problems takes a league whose chain is whole, as it is.');
  }
  if (checked.length > 1) details.push('--league chooses which leagues to restore, and may be repeated.');
  throw new RestoreRefused('The backup does not verify.', { details });
}

async function leagueIdOf(sql: Sql, slug: string): Promise<number | undefined> {
  const [found] = await sql.query<{ id: number }>('SELECT league_id AS id FROM slugs WHERE slug = $1', [
    slug,
  ]);
  return found?.id;
}

async function restored(sql: Sql, checked: CheckedLeague): Promise<RestoredLeague> {
  const { league, head } = checked.section.header;
  const leagueId = await leagueIdOf(sql, league);
  return {
    league,
    head,
    keys: leagueId === undefined ? [] : await keysInForce(sql, leagueId),
    ...(!checked.hasKey && { hasNewKey: true }),
    ...(checked.state !== 'sound' && { accepted: findingsOf(checked) }),
  };
}

/** Retires the league that has this slug, if it has never had a player. Its events stay. Gives its id. */
async function makeWay(sql: Sql, slug: string): Promise<number[]> {
  const leagueId = await leagueIdOf(sql, slug);
  if (leagueId === undefined) return [];
  const head = await readHead(sql, leagueId, 'write');
  for (const type of ['PlayerAdded', 'PlayerImported'] as const) {
    if ((await findEvents(sql, head, { after: 0, upTo: head.position, limit: 1, type })).length === 0)
      continue;
    throw new RestoreRefused(
      `The league ${slug} has had players here. Restore into another store, or choose others with --league.`,
    );
  }
  await retire(sql, head);
  return [leagueId];
}

@Injectable()
export class Restores {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly maintenance: Maintenance,
    private readonly outages: Outages,
    private readonly inventory: Inventory,
    private readonly games: GameSet,
    private readonly eventBus: EventBus,
  ) {}

  /** Verifies the chosen leagues, and then writes them all in one transaction. */
  restore(
    path: string,
    { leagues, acceptProblems, onProgress }: RestoreOptions = {},
  ): Promise<RestoredLeague[]> {
    const half = (first: boolean): OnProgress => {
      return ({ done, total }) => onProgress?.({ done: first ? done : total + done, total: 2 * total });
    };
    return withRereadable(path, async (file) => {
      const stamp = await stampOf(file);
      const checked = await checkBackup(file, { leagues, games: this.games, onProgress: half(true) });
      if (typeof checked === 'string') throw new RestoreRefused(checked);
      refuseUnfit(checked, acceptProblems);
      const sections = checked.map(({ section }) => section);
      const retired: number[] = [];
      const results: RestoredLeague[] = [];
      const writeVerified = async (sql: Sql): Promise<void> => {
        await sql.query(`SELECT pg_advisory_xact_lock(${RESTORE_LOCK})`);
        for (const { header } of sections) retired.push(...(await makeWay(sql, header.league)));
        await this.write(sql, file, sections, half(false));
        if ((await stampOf(file)) !== stamp)
          throw new RestoreRefused('The file changed while it was being read.');
        for (const league of checked) results.push(await restored(sql, league));
      };
      await this.database.transaction(writeVerified, { patient: true }).catch((error: unknown) => {
        if (!REFUSED_ROW.test(sqlStateOf(error) ?? '')) throw error;
        throw new RestoreRefused('The file holds a record that is damaged, or there twice.', {
          cause: error,
        });
      });
      for (const leagueId of retired) this.eventBus.publish(new LeagueRetired(leagueId));
      await this.maintenance.afterBulkWrite();
      return results;
    });
  }

  private async write(sql: Sql, path: string, sections: Section[], onProgress: OnProgress): Promise<void> {
    const starts = new Map(sections.map((section) => [section.firstLine, section]));
    let restorer: LeagueRestorer | undefined;
    let lineNumber = 0;
    const outages: StoredOutage[][] = [];
    for await (const lines of lineBatches(path, onProgress)) {
      for (const line of lines) {
        const section = starts.get(++lineNumber);
        if (section) restorer = await this.begin(sql, section);
        if (section || !restorer) continue;
        const record = parseArchiveLine(line);
        if (typeof record === 'string') continue; // A blank line: any other would not have verified.
        if (record.record === 'end') {
          outages.push(await restorer.finish());
          restorer = undefined;
        } else if (restorer.add(record)) await restorer.flush();
      }
    }
    await this.outages.record(sql, outages.flat());
  }

  private async begin(sql: Sql, section: Section): Promise<LeagueRestorer> {
    const slug = section.header.league;
    const leagueId = await claimSlug(sql, slug, this.projections);
    if (leagueId === undefined)
      throw new RestoreRefused(`The league ${slug} was created here meanwhile. Try again.`);
    return new LeagueRestorer(
      this.database,
      this.projections,
      this.inventory.tables,
      sql,
      await readHead(sql, leagueId),
      section,
    );
  }
}
