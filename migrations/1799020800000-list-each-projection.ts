import type { MigrationInterface, QueryRunner } from 'typeorm';
import { markBuilt } from './empty-projections.js';
import { reformReleasedAnswers } from './released-answers.js';

/** The first release kept no list of a league's projections. It had these, all at version 1 and in the head's generation. */
const FIRST_PROJECTIONS = ['settings', 'keys', 'players', 'games', 'standings', 'rank_counts', 'snapshots'];

export class ListEachProjection1799020800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`UPDATE heads SET views = '{}' WHERE views IS NULL`);
    await markBuilt(runner, ...FIRST_PROJECTIONS, 'invitations', 'tournaments', 'pairings');
    await runner.query('ALTER TABLE heads ALTER views SET NOT NULL, DROP views_version');
    const leagues = (await runner.query('SELECT league_id AS id FROM heads')) as { id: number }[];
    for (const { id } of leagues) await reformReleasedAnswers(runner, id);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
