import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  describeInBrowser,
  expectAccessible,
  expectHeadline,
  expectShown,
  expectTexts,
  INSECURE_HOST,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom, service } from './classroom.js';

const gameIdIn = (page: Page) => page.url().split('/').at(-1)!;

describeInBrowser('playing', () => {
  it('takes a newcomer from an empty league to the end of Rock-Paper-Scissors', async () => {
    const room = await newClassroom([]);
    room.seedSource.nextSecrets('scissors');
    const page = await room.asOrganiser();
    await page.getByLabel('Your name').fill('Ada');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await press(page, '25');
    await expectAccessible(page);
    await press(page, /Rock-Paper-Scissors/);
    await expectHeadline(page, 'Your turn');
    await expectAccessible(page);
    await page.keyboard.press('r');

    await expectShown(page, 'This game was fair');
    await expectShown(page, 'the commitment that this browser saw');
    await expectHeadline(page, 'You win!');
    await expectAccessible(page);
    await press(page, 'Board');
    await expectBoard(page, { Ada: 125 });
  });

  it('plays Code Break on a phone over plain HTTP, across a reload, and shows it on the statement', async () => {
    const room = await newClassroom(['Ada']);
    room.seedSource.nextSecrets('216');
    const { id } = await room.league.placeBid({ kind: 'code-break', playerId: room.idOf('Ada'), bid: 40 });
    const page = await visit((await room.linkOf('Ada')).replace('127.0.0.1', INSECURE_HOST), PHONE);
    expect(await page.evaluate('[crypto.subtle, navigator.clipboard]')).toEqual([undefined, undefined]);
    await press(page, /^Play.*1 waiting for you/);
    await press(page, 'Your turn');

    for (const key of ['2', '6', '1', 'Guess']) await press(page, key);
    await expectShown(page, '1 correct, 2 misplaced');
    await page.reload();
    await expectShown(page, '1 correct, 2 misplaced');
    await expectAccessible(page);
    for (const key of ['9', 'Backspace', '2', '1', '6', 'Enter']) await page.keyboard.press(key);

    await expectHeadline(page, 'You win!');
    await expectShown(page, 'This game was fair');
    await press(page, 'Receipt');
    await expectShown(page, 'Copied.');

    await page.getByLabel('Signed in as Ada').click();
    await press(page, 'My points');
    await page.getByRole('img', { name: /^From 100 to 140 points/ }).waitFor();
    await expectAccessible(page);
    await press(page, /Won 40 points in a game of Code Break/);
    await expectShown(page, 'Ada guessed 216 and broke the code.');
    expect(gameIdIn(page)).toBe(id);
  });

  it('plays Word Zap between two browsers', async () => {
    const room = await newClassroom(['Ada', 'Bo']);
    const ada = await room.asPlayer('Ada', 'play');
    const bo = await room.asPlayer('Bo', 'play', { ...PHONE, colorScheme: 'dark' });
    await ada.getByLabel('Your bid').fill('0');
    await press(ada, /Word Zap/);
    await ada.getByLabel('Stakes').selectOption('Friendly, any letters');
    await press(ada, 'Open the game');
    await expectHeadline(ada, 'Waiting for players');
    await press(bo, 'Join');

    await press(ada, 'Pass');
    const rack = bo.getByRole('group', { name: 'Your letters' }).getByRole('button');
    await expectHeadline(bo, 'Your turn');
    for (const place of [0, 1, 2]) await rack.nth(place).tap();
    await expectTexts(
      bo.getByRole('group', { name: 'Your word' }).getByRole('button'),
      (await rack.allTextContents()).slice(0, 3),
    );
    await expectAccessible(bo);
    await press(bo, 'Play word');

    await expectShown(ada, /^Played/);
    const letters = await ada.getByRole('group', { name: 'Your letters' }).textContent();
    expect(letters).toHaveLength(8);
    await ada.keyboard.type(`${letters}\n`);

    await expectHeadline(ada, 'You win!');
    await expectHeadline(bo, 'You lose');
    for (const page of [ada, bo]) {
      await expectShown(page, 'This game was fair');
      await expectShown(page, 'This browser’s own random number went into the deal.');
    }
  });

  it('says so when the service gave a false answer to a guess, and the true one afterwards', async () => {
    const room = await newClassroom(['Ada']);
    room.seedSource.nextSecrets('216');
    const page = await room.asPlayer('Ada', 'play');
    await page.route(/\/games\/[^?]+$/, async (route) => {
      const game = await (await route.fetch()).json();
      if (game.status === 'playing' && game.moves[0]) game.moves[0].misplaced = 0;
      await route.fulfill({ json: game });
    });
    await press(page, /Code Break/);
    await expectHeadline(page, 'Your turn');
    for (const digit of '123') await press(page, digit);
    await page.keyboard.press('Enter');
    await expectShown(page, '0 correct, 0 misplaced');
    await page.unrouteAll({ behavior: 'wait' });
    await page.reload();
    await expectShown(page, '0 correct, 2 misplaced');
    await page.keyboard.type('216\n');

    await expectShown(page, 'This game failed the check');
    await expectShown(page, 'Not true: The seed gives the code 216, and every answer to a guess.');
  });

  it('does not accuse a game whose seat was left, and taken again on another device', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada', 'Bo', 'Cy']);
    const { id } = await league.placeBid({ kind: 'word-zap', playerId: idOf('Ada'), bid: 0, seats: 3 });
    const page = await asPlayer('Bo', `games/${id}`);
    await press(page, 'Join this game');
    await press(page, 'Leave');
    await press(page.getByRole('dialog'), 'Leave');
    await expectShown(page, 'Join this game');
    for (const name of ['Bo', 'Cy']) await league.joinGame(id, idOf(name));
    for (const name of ['Ada', 'Cy']) await league.resign(id, idOf(name));

    await expectShown(page, 'This game was fair');
    await expectShown(page, 'Bo left and joined again on another device.');
  });

  it('tells a time-out from a resignation, and counts down by the service’s clock', async () => {
    const { league, idOf, asPlayer, correct } = await newClassroom(['Ada'], { turnSeconds: 600 });
    const playerId = idOf('Ada');
    await league.resign((await league.placeBid({ kind: 'code-break', playerId, bid: 5 })).id);
    await league.placeBid({ kind: 'word-zap', playerId, bid: 5, seats: 2 });
    await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 90 });
    const page = await asPlayer('Ada', 'play', PHONE);
    await page.clock.setSystemTime(Date.now() + 3_600_000);
    await page.reload();
    await expectShown(page, /Time runs out in (9|10) minutes/);
    await expectShown(page, 'All your points are held in open games.');

    service.clock.skip(601);
    await correct('Ada', -5);
    await expectShown(page, 'You resigned: −5');
    await expectShown(page, 'The seats were not filled in time');
    await expectShown(page, 'You ran out of time: −90');
    await expectShown(page, 'Ask an organiser');
    await press(page, 'See');
    await expectHeadline(page, 'You ran out of time');
    await expectShown(page, 'Ask an organiser');
    expect(await page.getByRole('button', { name: /^Play again/ }).count()).toBe(0);
  });
});
