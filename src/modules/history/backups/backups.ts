import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.js';
import type { Receipt } from '../../../domain/event.js';
import { Outages } from '../../../event-store/outages.js';
import type { OpenLeague } from '../../../http/caller.js';
import type { Progress } from '../../../proofs/reports.js';
import { Leagues } from '../../leagues/index.js';
import { Archives, readBackupPoint } from '../archives.js';

export interface BackupOptions {
  /** Every league, if left out. */
  league?: string | readonly string[];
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
    private readonly outages: Outages,
  ) {}

  async backUp({ league: slugs, write, onProgress }: BackupOptions): Promise<MovedLeague[]> {
    const moved = [];
    for (const { leagueId } of await this.chosen(slugs)) {
      const { league, chunks } = await this.of(leagueId, onProgress);
      for await (const text of chunks) await write(text);
      moved.push({ league: league.slug, head: { position: league.position, hash: league.hash } });
    }
    return moved;
  }

  /** Reads in short statements, so that a slow reader holds no connection. The embedded store has only one. */
  async of(
    leagueId: number,
    onProgress?: BackupOptions['onProgress'],
  ): Promise<{ league: OpenLeague; chunks: AsyncGenerator<string> }> {
    const point = await this.database.transaction((sql) => readBackupPoint(sql, leagueId, this.outages), {
      snapshot: true,
    });
    const signing = await this.archives.signingOf(point.league);
    return { league: point.league, chunks: this.archives.backup(this.database, point, signing, onProgress) };
  }

  private async chosen(slugs: BackupOptions['league']): Promise<Pick<OpenLeague, 'leagueId'>[]> {
    if (slugs === undefined) {
      return this.database.query(
        'SELECT league_id AS "leagueId" FROM heads WHERE NOT retired AND position > 0 ORDER BY slug',
      );
    }
    const leagues = [];
    for (const slug of new Set([slugs].flat())) {
      const league = await this.leagues.find(slug);
      if (!league) throw new Error(`This store has no league ${slug}. Leave out --league to save them all.`);
      leagues.push(league);
    }
    return leagues;
  }
}
