import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { receiptText } from '../../../src/cli/wording.js';
import { everyItem } from '../../../src/client/index.js';
import { renderReport } from '../../../src/formats/report.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { restore } from '../../../src/server.js';
import { addPlayers } from '../../support/league-steps.js';
import { newFolder, playledger, through } from '../../support/cli.js';
import { RandomHistory } from '../../support/random-history.js';
import { createStore, TestService, useService } from '../../support/service.js';

const service = useService();
const textOf = async (download: Promise<Response>) => (await download).text();

async function chessClub() {
  const league = await service.newLeague({
    title: 'Tuesday Club',
    outsideGames: [{ kind: 'chess', title: 'Chess' }],
  });
  const [ada, bo] = await addPlayers(league, 'Ada', 'Bo');
  const win = (winner: string, loser: string, tournament?: string) =>
    league.enterResult({
      kind: 'chess',
      tournament,
      sides: [winner, loser].map((id, index) => ({ playerIds: [id], place: index + 1 })),
    });
  return { league, ada, bo, win };
}

describe('who did it', () => {
  it('is in the keys, the statement and the log, also once the key is revoked', async () => {
    const league = await service.newLeague();
    const [ada] = await addPlayers(league, 'Ada');
    const { id: keyId, key, issuedAt } = await league.issueKey({ role: 'organiser', label: 'Ms Lee' });
    const { receipt } = await service
      .client(key)
      .league(league.slug)
      .correctPoints(ada, { delta: 5, note: 'Prize' });
    await league.revokeKey(keyId);

    expect((await league.keys()).items).toEqual([]);
    const [listed] = (await league.keys({ revoked: true })).items;
    expect(listed).toEqual({
      id: keyId,
      role: 'organiser',
      label: 'Ms Lee',
      issuedAt,
      revokedAt: expect.any(String),
    });
    const by = { role: 'organiser', keyId, label: 'Ms Lee' };
    expect((await league.statement(ada)).items.map((line) => line.by)).toEqual([{ role: 'admin' }, by]);
    const page = await league.events({ actor: `key:${keyId}` });
    expect(page).toMatchObject({ items: [{ position: receipt.position }], actors: { [`key:${keyId}`]: by } });
    expect(eventSentence(page.items[0]!, page)).toBe(
      'Ada gained 5 points by a correction, and now has 105. Note: "Prize" By Ms Lee (organiser).',
    );
    const period = { from: receipt.position - 1, to: receipt.position };
    expect((await league.events({ ...period, order: 'newest' })).items).toEqual(page.items);
    expect((await league.statement(ada, period)).items).toMatchObject([{ delta: 5 }]);
    expect((await league.statement(ada, { to: period.from })).items).toMatchObject([{ reason: 'opening' }]);
    await expect(league.events({ from: 3, to: 2 })).rejects.toMatchObject({ errors: [{ field: 'from' }] });
  });

  it('marks debug games, in a statement and in the list of games', async () => {
    const league = await service.newLeague();
    const [playerId] = await addPlayers(league, 'Ada');
    const ids: string[] = [];
    for (const debug of [true, false])
      ids.push(
        (await league.resign((await league.placeBid({ kind: 'code-break', playerId, bid: 1, debug })).id)).id,
      );
    expect((await league.statement(playerId)).items.map(({ debug }) => debug)).toEqual([
      undefined,
      true,
      false,
    ]);
    expect((await league.games({ debug: true })).items).toMatchObject([{ id: ids[0] }]);
    expect((await league.games({ debug: false, playerId })).items).toMatchObject([{ id: ids[1] }]);
  });
});

describe('a private note', () => {
  async function allThatIsShown(league, playerId: string, head: number) {
    const shown = [
      await league.events(),
      await league.statement(playerId),
      await league.games(),
      await league.changes(),
    ];
    for await (const message of league.follow({ after: 0, names: true })) {
      shown.push(message);
      if (message.event.position === head) break;
    }
    return JSON.stringify(shown);
  }

  it('reaches only organisers, auditors and those whom it concerns, after a restore too', async () => {
    const league = await service.newLeague({ public: true });
    const [ada, bo] = await addPlayers(league, 'Ada', 'Bo');
    const keys = [
      await league.issueKey({ role: 'player', playerId: ada, label: 'Secret spare' }),
      await league.issueKey({ role: 'auditor' }),
      await league.issueKey({ role: 'player', playerId: bo }),
    ].map(({ key }) => key);
    const own = service.client(keys[0]).league(league.slug);
    const { id } = await own.resign((await own.placeBid({ kind: 'code-break', bid: 5 })).id);
    await league.voidGame(id, { note: 'Secret illness', private: true });
    await league.correctPoints(ada, { delta: -1, note: 'Secret detention', private: true });
    const { receipt } = await league.correctPoints(ada, { delta: 1, note: 'Open prize', private: false });

    const backup = join(newFolder(), 'backup');
    writeFileSync(backup, await textOf(service.client().backup(league.slug)));
    const other = new TestService();
    other.store = await createStore();
    await restore(other.settings, backup);
    await other.start();
    try {
      for (const host of [service, other]) {
        const seen = [];
        for (const key of [...keys, null]) {
          const shown = await allThatIsShown(host.client(key).league(league.slug), ada, receipt.position);
          expect(shown).toContain('Open prize');
          seen.push(new Set(shown.match(/Secret \w+/g)).size);
        }
        expect(seen).toEqual([3, 3, 0, 0]);
      }
    } finally {
      await other.remove();
    }
  });
});

describe('what changed', () => {
  it.each([1, 2])('adds up for any two moments of a seeded history (%i)', async (seed) => {
    const league = await service.newLeague();
    await new RandomHistory(league, seed, { seedSource: service.seedSource }).play(90);
    const { position: head } = (await league.get()).head;
    const positions = [0, 0.2, 0.45, 0.7, 1].map((part) => Math.round(part * head));
    for (const [index, from] of positions.entries()) {
      for (const to of positions.slice(index)) {
        const { items } = await league.changes({ from, to });
        const boards = await Promise.all([from, to].map((at) => league.leaderboard({ at, limit: 1000 })));
        const [earlier, later] = boards.map((board) => board.items.map(({ id }) => id)) as [
          string[],
          string[],
        ];
        expect(items.map(({ id }) => id)).toEqual([...new Set([...later, ...earlier])]);
        for (const { before, after, byReason } of items.slice(0, later.length))
          expect(Object.values(byReason).reduce((sum, points) => sum + points, before?.points ?? 0)).toBe(
            after!.points,
          );
      }
    }
    const [first] = (await league.changes()).items;
    const sums = {};
    for await (const { reason, delta } of everyItem((paging) => league.statement(first!.id, paging)))
      sums[reason] = (sums[reason] ?? 0) + delta;
    expect(first!.byReason).toEqual(sums);
  });

  it('compares one group, and ratings', async () => {
    const { league, ada, bo, win } = await chessClub();
    await league.addPlayer({ name: 'Cy', group: 'Blue' });
    const from = (await win(ada, bo)).receipt.position;
    await win(bo, ada);
    expect((await league.changes({ from, group: 'blue' })).items).toMatchObject([
      { name: 'Cy', after: { rank: 1 } },
    ]);
    expect((await league.changes({ from, board: 'chess' })).items).toMatchObject([
      { name: 'Bo', before: { rank: 2, points: 874 }, after: { rank: 1 } },
      { name: 'Ada', before: { rank: 1, points: 1190 }, after: { rank: 2 } },
    ]);
    expect(await textOf(league.exportChanges({ board: 'chess', format: 'csv' }))).toContain(
      'Rating before,Rating after,Id',
    );
    await expect(league.changes({ board: 'go' })).rejects.toMatchObject({ code: 'board-not-found' });
  });

  it('tells a renamed player from a newcomer of the same name, and keeps formulas text', async () => {
    const league = await service.newLeague();
    const [ada] = await addPlayers(league, 'x;=1+1');
    const { at } = await league.takeSnapshot('one');
    await league.renamePlayer(ada, '=2+2');
    const [newcomer] = await addPlayers(league, 'x;=1+1');
    expect((await league.snapshots()).items).toMatchObject([{ at }]);
    const { stdout } = await playledger(['changes', '--from', 'snapshot:one', ...through(service, league)]);
    expect(stdout.split('\r\n').slice(1, 3)).toEqual([
      expect.stringMatching(new RegExp(`^'=2\\+2,"x;'=1\\+1",1,1,100,100,0,.*${ada}$`)),
      expect.stringMatching(new RegExp(`^"x;=1\\+1",,,1,,100,100,.*${newcomer}$`)),
    ]);
  });
});

describe('the report', () => {
  it('is the same from the service and from an archive, with texts as text and no erased name', async () => {
    const league = await service.newLeague();
    const [ada, bo, cy] = await addPlayers(league, '<script>Ada</script>', 'Bo', 'Cyrano');
    await league.correctPoints(bo, { delta: 7, note: 'Before the period' });
    await league.takeSnapshot('start');
    await league.configure({ closed: true });
    await league.correctPoints(ada, { delta: 25, note: '<img src=x>\n& more', private: true });
    await league.correctPoints(cy, { delta: -5, note: 'Cyrano was late' });
    await league.erasePlayer(cy);

    const cwd = newFolder();
    writeFileSync(join(cwd, 'archive'), await textOf(league.archive({ privateNotes: true })));
    const from = ['--from', 'snapshot:start'];
    const [offline] = await Promise.all([
      playledger(['verify', 'archive', '--report', 'offline.html', ...from], { cwd }),
      playledger(['report', '--output', 'served.html', ...from, ...through(service, league)], { cwd }),
    ]);
    const html = readFileSync(join(cwd, 'served.html'), 'utf8');
    expect(readFileSync(join(cwd, 'offline.html'), 'utf8')).toBe(html);
    expect(html).toContain('Every point is accounted for, but 2 things are worth a look.');
    expect(html).toContain('&lt;img src=x&gt; &amp; more');
    expect(html).toContain(`--receipt ${receiptText((await league.get()).head)}`);
    expect(html).not.toMatch(/<script|<img|Cyrano|Before the period/);

    const { ok, notices } = await league.audit();
    expect({ ok, status: offline.status, notices }).toMatchObject({
      ok: true,
      status: 0,
      notices: [{ playerIds: [ada] }, { playerIds: [cy] }],
    });
    for (const { detail } of notices) expect(offline.stdout).toContain(`Notice: ${detail}`);
  });

  it('has the title, and the awards, ratings, scores and tournaments of its period', async () => {
    const { league, ada, bo, win } = await chessClub();
    await league.tournaments.create({
      label: 'cup',
      kind: 'chess',
      format: 'round-robin',
      playerIds: [ada, bo],
    });
    await league.tournaments.start('cup');
    await win(ada, bo, 'cup');
    const ends = league.follow({ after: 0, type: 'TournamentFinished' });
    await ends.next();
    await ends.return(undefined);
    await league.scores.createBoard({ board: 'laps', title: 'Laps', decimals: 1, show: 'time' });
    await league.scores.send({ playerId: bo, scores: [{ board: 'laps', value: 61.5 }] });
    const { position } = (await league.award(bo, { points: 7, note: 'Best puzzle', ref: 'one' })).receipt;
    await win(bo, ada);

    const textIn = async (period) => (await textOf(league.report(period))).replace(/(<[^>]+>|\s)+/g, ' ');
    const earlier = await textIn({ to: position });
    expect(earlier).toContain('Audit of Tuesday Club');
    expect(earlier).toMatch(/Awards .* Award Bo : \+7 .* Best puzzle/);
    expect(earlier).toMatch(/Ratings: Chess .* 1 Ada 1,190 .* 2 Bo 874/);
    expect(earlier).toMatch(/Scores: Laps .* 1 Bo 1:01.5/);
    expect(earlier).toMatch(/Tournament: cup \(finished\) .* 1 Ada 1 0 1 2 Bo 0 0 0/);
    const later = await textIn({ from: position });
    expect(later).toMatch(/Ratings: Chess Rank[^\d]+ 1 Bo/);
    expect(later).not.toMatch(/Awards|Tournament/);
  });

  it('stays under 5 MB with 100,000 players and the longest texts, and says what it left out', () => {
    const name = '"'.repeat(100);
    const point = { position: 1, at: '2026-12-25T10:00:00.000Z' };
    const row = {
      id: '',
      name,
      formerName: name,
      rank: 1,
      played: 0,
      won: 0,
      lost: 0,
      tied: 0,
      points: 10 ** 15,
      change: 1,
    };
    const entry = {
      ...point,
      by: { role: 'organiser', label: name },
      note: '"'.repeat(1000),
      changes: [{ name, delta: 1 }],
    } as const;
    const notices = Array(100).fill({ detail: name.repeat(10), positions: [1] });
    const html = renderReport({
      league: 'main',
      period: { from: point, to: point },
      audit: {
        ok: true,
        head: { position: 1, hash: '' },
        events: 1,
        games: 0,
        debugGames: 0,
        openGames: 0,
        problems: [],
        notices,
      },
      standings: Array(100_000).fill(row),
      entries: Array(5_000).fill(entry),
      entryCount: 50_000,
      awards: Array(100).fill(entry),
      awardCount: 50_000,
      boards: Array(20).fill({
        title: name,
        columns: { rank: 'Rank' },
        rows: Array(300).fill({ name, figures: [1] }),
      }),
      steps: Array(5_000).fill({ ...point, by: entry.by, sentence: name.repeat(3) }),
      stepCount: 50_000,
    });
    expect(Buffer.byteLength(html)).toBeLessThan(5_000_000);
    expect(html).toContain('Left out: 99,000 more players');
    expect(html).toMatch(/Left out: 49,\d+ more corrections and voids/);
    expect(html).toMatch(/Left out: 49,\d+ more steps/);
    expect(html).toMatch(/Left out: 49,\d+ more awards/);
    expect(html).toMatch(/Left out: 1\d more boards/);
  });
});
