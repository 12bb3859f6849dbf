import { expect, it } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import {
  describeInBrowser,
  expectAccessible,
  expectHeadline,
  expectShown,
  PHONE,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';
import { holdBack, IN_DOUBT, loseAnswers, tapAfter } from './mishaps.js';

function doubleTap(page: Page, control: Locator, next: string) {
  return tapAfter(page, control, async (tap) => {
    await tap();
    await page.getByRole('button', { name: next }).waitFor();
  });
}

describeInBrowser('on a poor network', () => {
  it('makes one game of a bid whose answer is lost, across a reload, and keeps its nonce', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada', 'Bo']);
    const page = await asPlayer('Ada', 'play', PHONE);
    const mend = await loseAnswers(page, /\/games$/);
    async function bid() {
      await press(page, /^Word Zap/);
      await press(page, 'Open the game');
      await expectShown(page, IN_DOUBT);
    }
    await bid();
    await page.reload();
    await bid();
    await press(page, 'Close, and let it finish');
    await press(page, 'Board');
    await expectShown(page, IN_DOUBT);
    await expectAccessible(page);
    mend();

    await expectShown(page, 'Your bid from before went through.');
    expect(page.url()).not.toContain('/games/');
    const { items } = await league.games();
    expect(items).toHaveLength(1);
    await league.joinGame(items[0]!.id, idOf('Bo'));
    await league.resign(items[0]!.id, idOf('Bo'));
    await press(page, /^Play/);
    await press(page, 'See');
    await expectShown(page, 'Bo resigned.');
    await expectShown(page, 'This game was fair');
    await expectShown(page, 'This browser’s own random number went into the deal.');
  });

  it('counts a correction once, and tells of a refusal that comes after its dialog was closed', async () => {
    const { league, idOf, asOrganiser } = await newClassroom(['Ada', 'Bo']);
    const page = await asOrganiser(`players/${idOf('Ada')}`);
    const mend = await loseAnswers(page, /corrections$/);
    async function edit(task: string) {
      await page.getByLabel('Edit Ada').click();
      await press(page, task);
    }
    async function correct() {
      await edit('Correct points');
      await page.getByLabel('Points to add').fill('10');
      await page.getByLabel('Reason').fill('Homework');
      await press(page, 'Correct the points');
      await expectShown(page, IN_DOUBT);
    }
    await correct();
    await press(page, 'Close, and let it finish');
    await correct();
    mend();
    await expectShown(page, 'Ada now has 110 points.');
    expect((await league.player(idOf('Ada'))).points).toBe(110);

    const release = await holdBack(page, /\/v1\/.*\/players\/[^/]+$/);
    await edit('Rename');
    await page.getByLabel('New name').fill('Bo');
    await press(page, 'Rename');
    await press(page, 'Close, and let it finish');
    release();
    await expectShown(page, 'Your change from before did not go through.');
  });

  it('shows a slow throw, and a refusal clear of the tab bar', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada']);
    const { id } = await league.placeBid({ kind: 'rock-paper-scissors', playerId: idOf('Ada'), bid: 5 });
    const page = await asPlayer('Ada', `games/${id}`, { ...PHONE, viewport: { width: 375, height: 560 } });
    await page.route(/throws$/, (route) => route.fulfill({ status: 409, json: { detail: 'Not now.' } }));
    const release = await holdBack(page, /throws$/);
    await press(page, 'Paper');
    await page.getByRole('button', { name: 'Throwing Paper' }).waitFor();
    release();

    const refusal = (await page.getByRole('alert').boundingBox())!;
    expect(refusal.y + refusal.height).toBeLessThan((await page.getByRole('navigation').boundingBox())!.y);
  });

  it('stops saying that there was no answer once the service is back', async () => {
    const { asOrganiser, league } = await newClassroom(['Ada']);
    const page = await asOrganiser('audit');
    await page.getByRole('button', { name: 'Run the audit' }).waitFor();
    await page.route(/\/v1\//, (route) => route.abort());
    await league.addPlayer('Bo');
    await press(page, 'Run the audit');
    await expectShown(page, 'There was no answer.');
    await expectShown(page, 'Reconnecting…');
    await page.unrouteAll();
    await page.getByText('There was no answer.').waitFor({ state: 'detached' });
  });
});

describeInBrowser('under a finger', () => {
  it('takes a double tap for one tap', async () => {
    const { league, seedSource, asPlayer, asOrganiser } = await newClassroom(['Ada']);
    const page = await asPlayer('Ada', 'play', PHONE);
    const button = (name: string | RegExp) => page.getByRole('button', { name });
    await doubleTap(page, button(/^Rock-Paper-Scissors One/), 'Resign');
    await doubleTap(page, button('Paper'), 'Play again');
    await press(page, 'Other games');
    seedSource.nextSecrets('216');
    await press(page, /^Code Break/);
    await expectHeadline(page, 'Your turn');
    for (const guess of ['345', '346', '347']) {
      await page.keyboard.type(`${guess}\n`);
      await expectShown(page, `Ada guessed ${guess}`);
      await page.locator('.send .spinner').waitFor({ state: 'detached' });
    }
    await page.keyboard.type('216');
    await page.evaluate('scrollTo(0, 0)');
    await doubleTap(page, button('Guess'), 'Play again');
    await press(page, 'Other games');
    expect((await league.games()).items).toMatchObject([
      { moves: [{}, {}, {}, { guess: '216' }] },
      { moves: [{ hand: 'paper' }] },
    ]);

    const desk = await asOrganiser('organise/settings');
    await doubleTap(desk, desk.getByRole('button', { name: 'Close the league' }), 'Reopen');
    await press(desk, 'Board');
    expect((await league.get()).closed).toBe(true);
  });

  it('confirms a stake for the game that was tapped, and offers no seat in a closed league', async () => {
    const { league, idOf, asPlayer, address } = await newClassroom(['Ada', 'Bo']);
    const open = (bid: number) => league.placeBid({ kind: 'word-zap', playerId: idOf('Ada'), bid, seats: 2 });
    const tapped = await open(20);
    const page = await asPlayer('Bo', 'play', PHONE);
    await press(page, 'Join');
    const newer = await open(80);
    await expectShown(page, 'Bid: 80 points');
    await press(page, 'Join for 20 points');
    await page.waitForURL(`**/games/${tapped.id}`);

    await page.goto(address(`games/${newer.id}`));
    await expectShown(page, 'Join for 80 points');
    await league.configure({ closed: true });
    await expectShown(page, 'Nobody can join while the league is closed.');
    expect(await page.getByRole('button', { name: /^Join/ }).count()).toBe(0);
  });

  it('takes no bid from a card that has just moved into another’s place', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada', 'Bo']);
    const { id } = await league.placeBid({ kind: 'word-zap', playerId: idOf('Ada'), bid: 0, seats: 2 });
    const page = await asPlayer('Bo', 'play', PHONE);
    const join = page.getByRole('button', { name: 'Join' });
    await join.waitFor();
    await tapAfter(page, page.getByRole('button', { name: /^Rock-Paper-Scissors One/ }), async () => {
      await league.resign(id, idOf('Ada'));
      await join.waitFor({ state: 'detached' });
    });
    await press(page, 'Board');
    expect((await league.games({ playerId: idOf('Bo') })).items).toEqual([]);
  });

  it('never resigns from the dialog that leaves for nothing', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada', 'Bo']);
    const { id } = await league.placeBid({ kind: 'word-zap', playerId: idOf('Ada'), bid: 20, seats: 2 });
    const page = await asPlayer('Ada', `games/${id}`, PHONE);
    const release = await holdBack(page, /resignations$/);
    await press(page, 'Leave');
    await press(page.getByRole('dialog'), 'Leave');
    await league.joinGame(id, idOf('Bo'));
    await expectHeadline(page, 'The game has begun');
    const answer = page.waitForResponse(/resignations$/);
    release();

    expect(await (await answer).json()).toMatchObject({ code: 'stale-turn' });
    await press(page, 'Back to the game');
    expect((await league.game(id)).status).toBe('playing');
  });
});
