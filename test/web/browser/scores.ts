import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Playledger } from '../../../src/client/index.js';
import { PRESETS } from '../../../src/domain/leagues/presets.js';
import {
  describeInBrowser,
  expectAccessible,
  expectShown,
  expectTexts,
  PHONE,
  press,
} from '../../support/browser.js';
import { expectBoard, newClassroom, service } from './classroom.js';

const expectScores = (page: Page, board: Record<string, string>) => expectBoard(page, board as never);

/** Ada has two laps and Bo one. */
async function newRace() {
  const room = await newClassroom(['Ada', 'Bo'], PRESETS.scores.settings);
  const { scores } = room.league;
  await scores.createBoard({ board: 'lap', title: 'Lap', order: 'low', decimals: 3, show: 'time' });
  await scores.createBoard({ board: 'coins', title: 'Coins', keep: 'sum', period: 'weekly' });
  const run = (name: string, lap: number, coins: number, metadata?: { car: string }) =>
    scores.send({
      playerId: room.idOf(name),
      metadata,
      scores: [
        { board: 'lap', value: lap },
        { board: 'coins', value: coins },
      ],
    });
  await run('Ada', 75.2, 1000);
  await run('Bo', 70, 30);
  await run('Ada', 61.532, 500, { car: 'red' });
  return { ...room, run };
}

describeInBrowser('score boards', () => {
  it('makes the first board from Settings, changes it, and issues a key that sends a run', async () => {
    const { league, asOrganiser } = await newClassroom(['Ada']);
    const page = await asOrganiser('organise');
    await expectShown(page, 'Ada');
    expect(await page.locator('body').innerText()).not.toMatch(/score/i);
    await press(page, 'Settings');
    await press(page, 'New score board');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Title').fill('Level 1');
    await dialog.getByLabel('Order').selectOption('low');
    await dialog.getByLabel('Decimals').fill('2');
    await dialog.getByLabel('Least value').fill('0.5');
    await expectAccessible(page);
    await press(page, 'Make the board');

    await press(page, 'Issue a key');
    await dialog.getByLabel('Expires').fill('2999-01-01T12:00');
    await press(page, 'Issue the key');
    const key = await dialog.locator('pre').first().innerText();
    const server = new Playledger({ url: service.url, key }).league(league.slug);
    await server.scores.send({
      playerId: 'ext:u1',
      name: 'Alex',
      scores: [{ board: 'level-1', value: 1.25 }],
    });
    expect((await league.keys()).items).toMatchObject([
      { role: 'scorer', externalIds: true, expiresAt: expect.stringMatching(/^299[89]/) },
    ]);
    await press(page, 'Done');

    await press(page, 'Change Level 1');
    await dialog.getByLabel('Least value').fill('');
    await dialog.getByLabel('Closed').check();
    await press(dialog, 'Save');
    await expectShown(page, /level-1 .* Closed/);
    const board = (await league.boards()).items.find(({ type }) => type === 'score');
    expect(board).toMatchObject({ board: 'level-1', order: 'low', keep: 'best', decimals: 2, closed: true });
    expect(board).not.toHaveProperty('min');
  });

  it('voids the run that was opened, bans its player and lifts the ban', async () => {
    const { asOrganiser, run } = await newRace();
    const page = await asOrganiser('?board=lap');
    await expectScores(page, { Ada: '1:01.532', Bo: '1:10.000' });
    await press(page, 'The run of Ada');
    await expectShown(page, '"car": "red"');
    await expectAccessible(page);
    await press(page, 'Void the run');
    await page.getByLabel('Reason').fill('A short cut');
    await press(page, 'Void the run');
    await expectScores(page, { Bo: '1:10.000', Ada: '1:15.200' });

    await press(page, 'The run of Bo');
    await press(page, 'Ban the player');
    await page.getByLabel('Reason').fill('A bot');
    await press(page, 'Ban');
    await expectScores(page, { Ada: '1:15.200' });
    await press(page, 'Organise');
    await page.getByLabel('Edit Bo').click();
    await press(page, 'Lift the ban');
    await press(page.getByRole('dialog'), 'Lift the ban');
    await expectShown(page, 'The ban was lifted.');
    await press(page, 'Board');
    await press(page, 'Lap');
    await run('Ada', 65, 0);
    await expectScores(page, { Ada: '1:05.000', Bo: '1:10.000' });
  });

  it('switches boards and periods on a phone and on the projector, and shows a player their runs', async () => {
    const { asPlayer, run } = await newRace();
    const page = await asPlayer('Ada', '', PHONE);
    await press(page, 'Coins');
    await expectScores(page, { Ada: '1,500', Bo: '30' });
    await expectAccessible(page);
    await press(page, 'Last week');
    await expectShown(page, 'Nobody is on this board');
    await press(page, 'Projector');
    await press(page, 'This week');
    await run('Bo', 80, 2000);
    await expectTexts(page.locator('.projector .points'), ['2,030', '1,500']);
    await page.getByLabel('Board', { exact: true }).selectOption('lap');
    await expectTexts(page.locator('.projector .points'), ['1:01.532', '1:10.000']);
    await expectAccessible(page);

    await press(page, 'Leave the projector view');
    await press(page, /^Ada/);
    await expectTexts(page.getByRole('list', { name: 'Runs' }).locator('.name'), [
      expect.stringContaining('Lap: 1:01.532'),
      expect.stringContaining('Lap: 1:15.200'),
    ]);
    await expectShown(page, 'This week · 2 runs');
    await expectAccessible(page);
  });

  it('shows a league of scores its points once it has had an award', async () => {
    const { league, asOrganiser, idOf } = await newRace();
    const page = await asOrganiser();
    await expectShown(page, '1,500');
    await league.award(idOf('Bo'), { points: 5, ref: 'prize', note: 'A prize' });
    await expectBoard(page, { Bo: 5, Ada: 0 });
  });

  it('lets the admin delete a closed league, by typing its slug, and give the slug to a league of scores', async () => {
    const { league, asOrganiser } = await newClassroom(['Ada']);
    const page = await asOrganiser('organise/settings');
    await press(page, 'Close the league');
    await press(page, 'Delete the league');
    await page.getByLabel(/to confirm/).fill('another');
    await press(page, 'Delete for good');
    await expectShown(page, `Type ${league.slug} to delete this league.`);
    await page.getByLabel(/to confirm/).fill(league.slug);
    await press(page, 'Delete for good');
    await press(page, 'New league');
    await expect(league.get()).rejects.toMatchObject({ code: 'league-not-found' });
    expect(await page.evaluate('Object.keys(localStorage)')).not.toContain(`witness:${league.slug}`);

    await page.getByLabel('Name in addresses').fill(league.slug);
    await page.getByLabel('It is for').selectOption('scores');
    await press(page, 'Create the league');
    await expectShown(page, 'No score boards yet');
    expect(await league.get()).toMatchObject({ games: [], startingPoints: 0, players: 0 });
  });
});
