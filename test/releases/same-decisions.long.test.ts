import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { expect, it } from '@jest/globals';
import { Ledger } from '../../src/event-store/ledger.js';
import { Scheduler } from '../../src/event-store/scheduler.js';
import { TrackedState } from '../../src/domain/tracked-state.js';
import { recognise } from '../../src/domain/commands.js';
import { stampOf } from '../../src/domain/event.js';
import { currentVersion, upcast } from '../../src/domain/events.js';
import { checkArchive, recordsOf } from '../support/outside-checker.js';
import { TestService } from '../support/service.js';

const FOLDER = 'test/fixtures/released/0.1.0';

function* commandsOf(events) {
  for (let from = 0; from < events.length; from = events[from].commandEnd) {
    yield events.slice(from, events[from].commandEnd).map(upcast);
  }
}

it.each([
  ['every type of event', () => readFileSync(`${FOLDER}/backup.ndjson`)],
  ['a long random history', () => brotliDecompressSync(readFileSync(`${FOLDER}/random-history.ndjson.br`))],
])('decides the events of release 0.1.0 for its commands, times, ids and seeds: %s', async (_, read) => {
  const records = recordsOf(read().toString());
  const events = records.flatMap(({ event }) => event ?? []);
  const seeds = new Map(
    [...records, ...events.map(({ data }) => data)]
      .filter(({ seed }) => seed)
      .map(({ gameId, seed }) => [gameId, seed]),
  );
  const texts = records.filter(({ record }) => record === 'text');

  const service = new TestService();
  let nowMs = Date.parse(events[0].at);
  service.clock.nowMs = () => nowMs;
  await service.start();
  try {
    await service.service.app.get(Scheduler).onModuleDestroy();
    const state = new TrackedState('all');
    for (const recorded of commandsOf(events)) {
      const [{ league, actor, at, data, type, position }] = recorded;
      const command = recognise(state, recorded);
      for (const event of recorded) state.apply(event, stampOf(event));
      if (position === 1) continue; // The start has created the league.
      nowMs = Date.parse(at);
      const { json } = await service.service.app.get(Ledger).submit({
        context: { league, actor },
        command,
        texts: texts.filter(({ digest }) => JSON.stringify(recorded).includes(digest)),
        seeds: type === 'GameOpened' ? [{ gameId: data.gameId, seed: seeds.get(data.gameId) }] : [],
      });
      expect([type, JSON.parse(json).receipt]).toMatchObject([type, { position: recorded.at(-1).position }]);
    }
    const archive = await (await service.client().league('main').archive()).text();
    const written = recordsOf(archive).flatMap(({ event }) => event ?? []);
    expect(written).toEqual(
      events.map(upcast).map(({ upcastFrom, ...event }) => ({
        ...event,
        version: currentVersion(event),
        hash: expect.any(String),
      })),
    );
    expect(checkArchive(archive).problems).toEqual([]);
  } finally {
    await service.remove();
  }
});
