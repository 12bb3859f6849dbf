import { expect, it } from '@jest/globals';
import type { Route } from 'playwright-core';
import {
  describeInBrowser,
  downloaded,
  eventually,
  expectAccessible,
  expectShown,
  expectTexts,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom } from './classroom.js';

describeInBrowser('the leaderboard', () => {
  it('moves live in a second browser', async () => {
    const room = await newClassroom(['Ada', 'Bo'], { public: true });
    const watcher = await visit(room.address());
    await expectBoard(watcher, { Ada: 100, Bo: 100 });
    await expectShown(watcher, /^Live$/);

    const bo = await room.asPlayer('Bo');
    const ada = await room.asPlayer('Ada', 'play');
    await press(bo, 'Projector');
    await press(ada, /Code Break/);
    await press(ada, 'Resign');
    await press(ada.getByRole('dialog'), 'Resign');

    await expectBoard(watcher, { Bo: 100, Ada: 90 });
    await expectTexts(bo.getByRole('listitem'), ['1Bo100', '2Ada90']);
    await expectAccessible(bo);
  });

  it('slides into the past, to a snapshot, and back', async () => {
    const room = await newClassroom(['Ada', 'Bo']);
    await room.correct('Bo', 30);
    await room.league.takeSnapshot({ label: 'week-1' });
    await room.correct('Ada', 50);
    const page = await room.asOrganiser();
    await expectBoard(page, { Ada: 150, Bo: 130 });

    await page.getByRole('slider').fill('2');
    await expectBoard(page, { Ada: 100 });
    await page.keyboard.press('ArrowRight');
    await expectBoard(page, { Ada: 100, Bo: 100 });
    await eventually(async () => expect(page.url()).toBe(room.address('?at=3')));
    await page.reload();
    await expectBoard(page, { Ada: 100, Bo: 100 });

    await press(page, 'week-1');
    await expectBoard(page, { Bo: 130, Ada: 100 });
    await expectAccessible(page);
    async function download(format: string) {
      await page.getByLabel('Download').click();
      return downloaded(page, () => press(page, format));
    }
    expect(await download('players.txt')).toBe('Bo\n0 0 0 0 130\nAda\n0 0 0 0 100\n');
    expect(await download('Spreadsheet (CSV)')).toContain('\nBo,0,0,0,0,130,1,');
    expect(await download('Text table')).toMatch(/Bo +.* 130/);
    expect(await download('JSON')).toMatch(/"points": ?130/);

    await press(page, 'Replay the history');
    await expectShown(page, /^Live$/);
    await expectBoard(page, { Ada: 150, Bo: 130 });
  });

  it('starts its slider at the first board that has players, which is the end of an import', async () => {
    const room = await newClassroom([], { public: true });
    await room.league.importPlayers(Buffer.from('Ada\nBo\nCy\n'), { columns: 'none' });
    await room.league.addPlayer('Di');
    const page = await visit(room.address());
    await eventually(async () => expect(await page.getByRole('slider').getAttribute('min')).toBe('4'));
    await page.getByRole('slider').press('Home');
    await expectBoard(page, { Ada: 100, Bo: 100, Cy: 100 });
  });

  it('pages and searches', async () => {
    const room = await newClassroom([], { public: true });
    const names = Array.from({ length: 60 }, (_, index) => `Player ${index + 1}`);
    await room.league.importPlayers(Buffer.from(names.join('\n')), { columns: 'none' });
    const page = await visit(room.address(), { ...PHONE, colorScheme: 'dark' });
    const shown = page.getByRole('rowheader');

    await press(page, 'Next');
    await expectTexts(shown, names.slice(25, 50));
    await press(page, 'Next');
    await expectTexts(shown, names.slice(50));
    await press(page, 'Previous');
    await expectTexts(shown, names.slice(25, 50));
    await expectAccessible(page);

    await page.getByRole('searchbox').fill('player 6');
    await expectTexts(shown, ['Player 6', 'Player 60']);
    await page.getByRole('searchbox').fill('nobody');
    await expectShown(page, 'No player has a name like that');
  });

  it('leads back from an address that names nothing', async () => {
    const room = await newClassroom(['Ada'], { public: true });
    const page = await visit(room.address('?at=snapshot:never-taken'));
    await press(page, 'Go to the leaderboard');
    await expectBoard(page, { Ada: 100 });
  });

  it('says when it has lost the service, and catches up afterwards', async () => {
    const room = await newClassroom(['Ada'], { public: true });
    const page = await visit(room.address());
    await page.route('**/events/stream*', (route) => route.abort());
    await page.reload();
    await expectShown(page, 'Reconnecting…');
    await expectBoard(page, { Ada: 100 });
    await room.correct('Ada', 5);
    await expectBoard(page, { Ada: 100 });

    await page.unrouteAll();
    await expectBoard(page, { Ada: 105 });
  });

  it.each(['', 'projector'])(
    'is not called live while its reads fail, and catches up unasked (%s)',
    async (path) => {
      const room = await newClassroom(['Ada'], { public: true });
      const page = await visit(room.address(path));
      const [badge, points] = [page.locator('.live-badge'), page.locator('.points')];
      let isFailing = false;
      // A read fails on its way back, so that one which set off earlier brings no later board either.
      await page.route('**/leaderboard*', async (route) => {
        const response = await route.fetch();
        await (isFailing ? route.abort() : route.fulfill({ response }));
      });
      await expectTexts(badge, ['Live']);
      await room.correct('Ada', 5);
      await expectTexts(points, ['105']);
      isFailing = true;
      await room.correct('Ada', 5);
      await expectTexts(badge, ['Reconnecting']);
      await expectTexts(points, ['105']);

      isFailing = false;
      await expectTexts(points, ['110']);
      await expectTexts(badge, ['Live']);
      await page.unrouteAll({ behavior: 'ignoreErrors' });
    },
  );

  it('takes a typed minute to its end, and makes a second download while the first is on its way', async () => {
    const room = await newClassroom(['Ada'], { public: true });
    const { at } = await room.league.leaderboard();
    const page = await visit(room.address(), { timezoneId: 'UTC' });
    await press(page, 'Go to a date');
    await page.getByLabel('Date and time').fill(at!.slice(0, 16));
    await press(page, 'Show the board');
    await eventually(async () =>
      expect(decodeURIComponent(page.url())).toContain(`${at!.slice(0, 16)}:59.999Z`),
    );

    const held = new Promise<Route>((hold) => void page.route(/\/export\?.*format=csv/, hold));
    await page.getByLabel('Download').click();
    await press(page, 'Spreadsheet (CSV)');
    await page.getByLabel('Download').click();
    expect(await downloaded(page, () => press(page, 'players.txt'))).toBe('Ada\n0 0 0 0 100\n');
    expect(await downloaded(page, async () => (await held).continue())).toContain('\nAda,0,0,0,0,100,1,');
  });

  it('keeps a name full of HTML as text, and within a phone’s width, on every screen', async () => {
    const name = '<img src=x onerror=alert(1)><b id="loose">&amp;</b><script>alert(2)</script>';
    const room = await newClassroom([name, 'Bo']);
    const game = await room.league.placeBid({
      kind: 'word-zap',
      playerId: room.idOf(name),
      bid: 5,
      seats: 2,
    });
    await room.league.joinGame(game.id, { playerId: room.idOf('Bo') });
    await room.league.resign(game.id, { playerId: room.idOf('Bo') });
    await room.linkOf(name);
    const page = await room.asOrganiser('', PHONE);

    for (const path of [
      '',
      'projector',
      'play',
      `players/${room.idOf(name)}`,
      'history',
      `games/${game.id}`,
      'organise',
      'organise/games',
      'organise/links',
    ]) {
      await page.goto(room.address(path));
      await page.reload();
      await expectShown(page, name);
      expect(await page.locator('#loose, img[src=x], body script').count()).toBe(0);
      await expectAccessible(page);
    }
  });
});
