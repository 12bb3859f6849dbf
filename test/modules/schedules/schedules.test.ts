import { describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Restores } from '../../../src/modules/history/backups/restores.js';
import { startService } from '../../../src/server.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { launch, newFolder, playledger, textOf, through } from '../../support/cli.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { archiveOf, fileWith, historyOf } from '../../support/forgery.js';
import { addPlayers, allEvents } from '../../support/league-steps.js';
import { outcome } from '../../support/outcomes.js';
import { useService } from '../../support/service.js';
import { scoringLeague } from '../scores/scoring.js';

const service = useService();

const goTo = (instant: string) => service.clock.skip((Date.parse(instant) - service.clock.nowMs()) / 1000);
const exported = async (league, query) => (await league.exportBoard({ format: 'json', ...query })).text();
const labelsOf = async (league) => (await league.snapshots()).items.map(({ label }) => label);

async function snapshotsOnceThereAre(count: number, league) {
  while ((await labelsOf(league)).length < count) await setTimeout(50);
  return (await league.snapshots()).items;
}

/** A league in Berlin with points, ratings and a daily score board, which `play` all moves. */
async function busyLeague() {
  const { league, run, send } = await scoringLeague(
    service,
    [{ board: 'lap', period: 'daily', keep: 'sum' }],
    {
      timeZone: 'Europe/Berlin',
      outsideGames: [{ kind: 'chess', title: 'Chess' }],
    },
  );
  const players = [(await league.addPlayer('Ada')).id, (await league.addPlayer('Bo')).id];
  async function play() {
    const sides = players.map((id, seat) => ({ playerIds: [id], place: seat + 1 }));
    const answers = [
      await run('Cy', { lap: 5 }),
      await send('POST', '/results', { kind: 'chess', sides }),
      await send('POST', `/players/${players[0]}/awards`, { points: 7, note: 'Quiz', ref: randomUUID() }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 201, 201]);
  }
  return { slug: league.slug, league, play };
}

async function expectBoardsAt(league, label: string, instant: string) {
  for (const board of ['points', 'chess', 'lap'])
    expect(await exported(league, { board, at: `snapshot:${label}` })).toBe(
      await exported(league, { board, at: instant }),
    );
}

describe('a scheduled snapshot', () => {
  it('is the board at its instant, once, with two instances, across summer time and at a season’s and a period’s end', async () => {
    goTo('2027-03-26T12:00Z');
    const { slug, league, play } = await busyLeague();
    const other = (await service.anotherInstance()).client().league(slug);
    const firstAt = '2027-03-27T00:00+01:00';
    await league.scheduleSeason({ label: 'round', endsAt: firstAt, then: 'reset', repeat: 'daily' });
    expect(await league.schedules.create({ label: 'day', firstAt, repeat: 'daily' })).toMatchObject({
      nextAt: '2027-03-26T23:00:00.000Z',
    });
    const instants = ['2027-03-26T23:00:00.000Z', '2027-03-27T23:00:00.000Z', '2027-03-28T22:00:00.000Z'];
    for (const [day, instant] of instants.entries()) {
      await play();
      // The clock stands at the very instant, as it can for a busy league's command.
      service.clock.nowMs = () => Date.parse(instant);
      await Promise.all([league.addPlayer(`Dee ${day}`), other.addPlayer(`Eve ${day}`)]);
      Reflect.deleteProperty(service.clock, 'nowMs');
      goTo(instant);
      service.clock.skip(60);
    }

    expect(await labelsOf(other)).toEqual(
      [27, 28, 29].flatMap((day) => [`day-2027-03-${day}`, `round-${day - 26}`]),
    );
    for (const [day, instant] of instants.entries()) {
      await expectBoardsAt(league, `day-2027-03-${27 + day}`, instant);
      const { items } = await league.leaderboard({ at: `snapshot:day-2027-03-${27 + day}` });
      expect(items[0]).toMatchObject({ name: 'Ada', points: 107 });
    }
    expect(await problemsOfAudits(league)).toEqual([]);
    await Promise.all([league.schedules.end('day'), league.callOffSeason('round')]);
  });

  it('is taken for each of three missed weeks, also offline, and a replay holds it to its instant', async () => {
    goTo('2027-10-21T12:00Z');
    const { slug, play, league: before } = await busyLeague();
    await before.schedules.create({ label: 'week', firstAt: '2027-10-22T16:00+02:00', repeat: 'weekly' });
    await before.scheduleSeason({ label: 'autumn', endsAt: '2027-10-25T00:00Z', then: 'close' });
    await play();
    const { position } = (await before.get()).head;
    await service.stop();
    goTo('2027-11-06T12:00Z');
    await service.start();

    const league = service.client().league(slug);
    const scheduled = (await snapshotsOnceThereAre(4, league)).slice(0, 3);
    expect(scheduled).toMatchObject([
      { label: 'week-2027-10-22', position, scheduledFor: '2027-10-22T14:00:00.000Z' },
      { label: 'week-2027-10-29', position, scheduledFor: '2027-10-29T14:00:00.000Z' },
      { label: 'week-2027-11-05', position, scheduledFor: '2027-11-05T15:00:00.000Z' },
    ]);
    for (const { label, scheduledFor } of scheduled) await expectBoardsAt(league, label, scheduledFor);

    goTo('2027-11-12T15:01Z');
    await snapshotsOnceThereAre(5, league);
    await league.takeSnapshot({ label: 'early', at: 3 });
    expect((await league.get()).closed).toBe(true);
    await expectBoardsAt(league, 'latest', '2027-11-12T15:00Z');
    const archive = fileWith(archiveOf(await historyOf(league)));
    const offline = async (at) =>
      JSON.stringify((await verifyArchive(archive, { at, wantBoard: true, boardOf: 'lap' })).board);
    expect(await offline('snapshot:latest')).toEqual(await offline('2027-11-12T15:00Z'));
    expect(await offline('snapshot:week-2027-10-29')).toEqual(await offline('2027-10-29T14:00Z'));
    expect(await problemsOfAudits(league)).toEqual([]);

    const second = (type: string, events) => events.filter((event) => event.type === type)[1].data;
    expect(
      await problemsAfter(league, (events) => (second('SnapshotTaken', events).position += 2)),
    ).toContain("The rules refuse this: This is not the board at the schedule's time.");
    expect(
      await problemsAfter(
        league,
        (events) => (second('ScheduleAdvanced', events).nextAt = '2027-11-12T15:00:00.000Z'),
      ),
    ).toContain('The rules refuse this: The schedule does not repeat at that time.');
    await league.schedules.end('week');
  });

  it('is taken after a restore, for the times since the backup', async () => {
    goTo('2027-12-01T00:00Z');
    const league = await service.newLeague();
    await league.schedules.create({ label: 'week', firstAt: '2027-12-03T16:00Z', repeat: 'weekly' });
    goTo('2027-12-04T00:00Z');
    await league.addPlayer('Ada');
    await league.configure({ closed: true });
    const backup = await (await service.client().backup(league.slug)).text();
    await service.client().deleteLeague(league.slug);
    goTo('2027-12-11T00:00Z');
    await service.service.app.get(Restores).restore(fileWith(backup));

    expect(await snapshotsOnceThereAre(2, league)).toMatchObject([
      { label: 'week-2027-12-03', players: 0, scheduledFor: '2027-12-03T16:00:00.000Z' },
      { label: 'week-2027-12-10', players: 1, scheduledFor: '2027-12-10T16:00:00.000Z' },
    ]);
    await league.schedules.end('week');
    expect((await league.audit()).problems).toEqual([]);
  });

  it('gets a free label where its own was taken, or comes twice by a change of zone', async () => {
    goTo('2028-01-01T00:00Z');
    const league = await service.newLeague({ timeZone: 'Pacific/Auckland' });
    await league.takeSnapshot('day-2028-01-02');
    await league.schedules.create({ label: 'day', firstAt: '2028-01-01T12:00Z', repeat: 'daily' });
    goTo('2028-01-01T13:00Z');
    await league.configure({ timeZone: 'America/Adak' });
    goTo('2028-01-02T13:00Z');
    await league.addPlayer('Ada');
    expect(await labelsOf(league)).toEqual(['day-2028-01-02', 'day-2028-01-02-v2', 'day-2028-01-02-v3']);
    await league.schedules.end('day');
    goTo('2028-01-05T13:00Z');
    await league.addPlayer('Bo');
    expect((await allEvents(league)).at(-2)?.type).toBe('ScheduleEnded');
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});

it('lets an auditor take a snapshot, and gives the label latest its own meaning', async () => {
  const league = await service.newLeague();
  expect(await outcome(league.leaderboard({ at: 'snapshot:latest' }))).toMatch('snapshot-not-found');
  await addPlayers(league, 'Ada');
  const auditor = await service.as(league, 'auditor');
  const { position } = await auditor.takeSnapshot('now');
  expect((await league.leaderboard({ at: 'snapshot:latest' })).position).toBe(position);
  await auditor.takeSnapshot({ label: 'latest', at: 1 });
  expect((await league.leaderboard({ at: 'snapshot:latest' })).position).toBe(1);
  expect(await problemsOfAudits(league)).toEqual([]);
});

it('fills a folder from the command line, under safe names, and follows through a restart', async () => {
  goTo('2028-02-01T00:00Z');
  const league = await service.newLeague();
  await addPlayers(league, 'Ada');
  const [flags, cwd] = [through(service, league), newFolder()];
  const said = await Promise.all([
    playledger(['snapshot', 'nul', ...flags]),
    playledger(['schedule', 'week', '--first-at', '2028-02-04T16:00Z', '--repeat', 'weekly', ...flags]),
  ]);
  expect(said.map(({ stdout }) => stdout)).toEqual([
    expect.stringMatching(/^nul shows 1 player at position/),
    expect.stringMatching(/^week takes a snapshot weekly, next at .*2028/),
  ]);
  await league.takeSnapshot('kept');
  await league.takeSnapshot('-rf');
  writeFileSync(join(cwd, 'kept.csv'), 'Mine');

  const sync = launch(['sync', '.', '--follow', ...flags], { cwd });
  await sync.shows('Wrote _-rf.csv.');
  const port = Number(new URL(service.url).port);
  await service.stop();
  goTo('2028-02-05T00:00Z');
  service.service = await startService({ ...service.settings, port }, { clock: service.clock });
  await sync.shows('Wrote week-2028-02-04.csv.');
  sync.child.kill('SIGINT');

  expect((await sync.ended).status).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(['_-rf.csv', '_nul.csv', 'kept.csv', 'week-2028-02-04.csv']);
  expect(textOf(cwd, 'kept.csv')).toBe('Mine');
  expect(textOf(cwd, 'week-2028-02-04.csv')).toContain('Ada');
});

it.each([
  ['breaks off', 'week-1', 'The download broke off'],
  ['is named by a path', '../week-1', 'no label'],
])('syncs no file of a snapshot that %s', async (_, label, message) => {
  const faulty = createServer(({ url }, response) => {
    if (url!.includes('/export')) response.write('Rank,Name\r\n1,Ada', () => response.destroy());
    else response.end(JSON.stringify({ items: [{ label }], next: null }));
  });
  await once(faulty.listen(0, '127.0.0.1'), 'listening');
  const [url, cwd] = [`http://127.0.0.1:${(faulty.address() as AddressInfo).port}`, newFolder()];
  const { status, stderr } = await playledger(['sync', 'boards', '--url', url], { cwd });
  faulty.close();
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readdirSync(cwd, { recursive: true })).toEqual(['boards']);
});
