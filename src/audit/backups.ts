import { Injectable } from '@nestjs/common';
import type { Progress, Receipt } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { Leagues, readLeague } from '../leagues/leagues.js';
import { Archives } from './archives.js';

export interface BackupOptions {
  /** Every league, if left out. */
  league?: string;
  write: (text: string) => Promise<void>;
  onProgress?: (progress: Progress) => void;
}

export interface MovedLeague {
  league: string;
  head: Receipt;
}

@Injectable()
export class Backups {
  constructor(
    private readonly database: Database,
    private readonly leagues: Leagues,
    private readonly archives: Archives,
  ) {}

  /** Each league is read in one snapshot, so that its seeds are those of the games open at its head. */
  async backUp({ league: slug, write, onProgress }: BackupOptions): Promise<MovedLeague[]> {
    const moved = [];
    for (const { leagueId } of await this.chosen(slug)) {
      const {
        slug: league,
        position,
        hash,
      } = await this.database.transaction(
        async (sql) => {
          const asOfNow = await readLeague(sql, leagueId);
          for await (const text of this.archives.backup(sql, asOfNow, onProgress)) await write(text);
          return asOfNow;
        },
        { snapshot: true, patient: true },
      );
      moved.push({ league, head: { position, hash } });
    }
    return moved;
  }

  private async chosen(slug?: string): Promise<Pick<OpenLeague, 'leagueId'>[]> {
    if (slug === undefined) {
      return this.database.query(
        'SELECT league_id AS "leagueId" FROM heads WHERE NOT retired AND position > 0 ORDER BY slug',
      );
    }
    const league = await this.leagues.find(slug);
    if (!league) throw new Error(`This store has no league ${slug}. Name one with --league, or use --all.`);
    return [league];
  }
}
