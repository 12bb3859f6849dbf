import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  describeInBrowser,
  expectAccessible,
  expectShown,
  expectTexts,
  INSECURE_HOST,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom } from './classroom.js';

const gameIdIn = (page: Page) => page.url().split('/').at(-1)!;
const expectHeadline = (page: Page, name: string) =>
  page.getByRole('heading', { name, exact: true }).waitFor();

describeInBrowser('playing', () => {
  it('takes a newcomer from an empty league to the end of Rock-Paper-Scissors', async () => {
    const room = await newClassroom([]);
    room.dealer.nextSecrets('scissors');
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
    room.dealer.nextSecrets('216');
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
    room.dealer.nextSecrets('216');
    const page = await room.asPlayer('Ada', 'play');
    await page.route(/\/games\/[^?]+$/, async (route) => {
      const game = await (await route.fetch()).json();
      if (game.status === 'playing' && game.moves[0]) game.moves[0].misplaced = 0;
      await route.fulfill({ json: game });
    });
    await press(page, /Code Break/);
    await expectHeadline(page, 'Your turn');
    await page.keyboard.type('123\n');
    await expectShown(page, '0 correct, 0 misplaced');
    await page.keyboard.type('216\n');

    await expectShown(page, 'This game failed the check');
    await expectShown(page, 'Not true: The seed gives the code 216, and every answer to a guess.');
    await page.unrouteAll({ behavior: 'wait' });
  });
});
