import { Injectable, Module } from '@nestjs/common';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { MODULES } from '../../src/app.module.js';
import { Database } from '../../src/database/database.js';
import { Inventory, Owns } from '../../src/event-store/ownership.js';
import { until } from '../faults/waiting.js';
import { recordsOf } from '../support/outside-checker.js';
import { TestService } from '../support/service.js';

/** It is always due in the leagues `broken` and `sound`, and always fails in the first. */
@Injectable()
class Chore {
  static runs = { broken: [], sound: [] };
  source = `SELECT league_id, slug, position, at AS due, '' AS id FROM heads WHERE slug IN ('broken', 'sound')`;

  async run({ slug }) {
    Chore.runs[slug].push(performance.now());
    if (slug === 'broken') throw new Error('It cannot be done.');
    return true;
  }
}

@Module({ providers: [Chore] })
@Owns({ dueWork: [Chore] })
class ChoresModule {}

const service = new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent', PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' });
service.modules = [...MODULES, ChoresModule];
beforeAll(() => service.start());
afterAll(() => service.remove());

describe('every table', () => {
  const inventory = new Inventory(MODULES);

  it('is a projection, or its module says how it is backed up', async () => {
    const database = service.service.app.get(Database);
    const stored = await service.sql(
      `SELECT relname FROM pg_class
       WHERE relnamespace = current_schema::regnamespace AND relkind = 'r' AND relname <> 'playledger_migrations'`,
    );
    const owned = inventory.all.map(({ entity }) => database.table(entity).name);
    expect(owned.sort()).toEqual(stored.map(({ relname }) => relname).sort());
  });

  it('that has records of its own gives them to a backup', async () => {
    const league = await service.newLeague();
    const { id } = await league.addPlayer('Ada');
    await league.changePlayer(id, { externalId: '007' });
    await league.issueKey({ role: 'auditor' });
    await league.invite({});
    await league.award(id, { ref: 'quiz', points: 1 });
    await league.scores.createBoard('arcade');
    await league.scores.send({
      playerId: id,
      scores: [{ board: 'arcade', value: 5 }],
      ref: 'run',
      metadata: { level: 1 },
    });
    // It is sent no event that this test makes.
    await league.webhooks.add({ url: service.url, types: ['SeasonEnded'] });
    const backup = await (await service.client().backup(league.slug)).text();
    const kinds = new Set(recordsOf(backup).map(({ record }) => record));
    const declared = inventory.tables.flatMap(({ backup }) => backup.as?.record ?? []);
    expect(declared.filter((record) => !kinds.has(record))).toEqual([]);
  });
});

it('tries due work that fails ever more rarely, and goes on in other leagues meanwhile', async () => {
  for (const slug of ['broken', 'sound']) await service.newLeague({ slug });
  const { broken, sound } = Chore.runs;
  await until('the fourth try', () => broken.length >= 4);
  expect(broken[3] - broken[2]).toBeGreaterThanOrEqual(1_000);
  expect(sound.length).toBeGreaterThanOrEqual(broken.length - 1);
});
