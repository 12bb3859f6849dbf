import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { readBeforeBid } from '../../../bench/page-model.js';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import {
  describeInBrowser,
  eventually,
  expectAccessible,
  expectHeadline,
  expectShown,
  PHONE,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';
import { holdBack, IN_DOUBT, loseAnswers, tapAfter } from './mishaps.js';

const NO_SECOND_BID = 'You have this game already';

/** Ada's page, on a duel for `bid` points. Bo has thrown rock. */
async function duelling(bid: number, throws: number) {
  const room = await newClassroom(['Ada', 'Bo']);
  const { league, idOf } = room;
  const { id } = await league.placeBid({
    kind: DUEL,
    playerId: idOf('Ada'),
    bid,
    seats: 2,
    terms: { throws },
  });
  await league.joinGame(id, idOf('Bo'));
  const boThrows = () => league.makeMove(id, { hand: 'rock' }, { playerId: idOf('Bo') });
  await boThrows();
  const held = async (name: string) => {
    const { points, available } = await league.player(idOf(name));
    return points - available!;
  };
  return { ...room, id, boThrows, held, page: await room.asPlayer('Ada', `games/${id}`, PHONE) };
}

/** The page then does not know of the player's lobbies, as when it is slow to hear of them. */
const hideLobbies = (page: Page) => holdBack(page, /games\?playerId=[^&]*&status=waiting&limit/);

describeInBrowser('a stake', () => {
  it('is held once after Rematch, Back, Rematch, and the duel is not called unfair', async () => {
    const { page, held } = await duelling(10, 1);
    await press(page, 'Paper');
    await expectShown(page, 'The seed was not changed');
    await expectShown(page, 'The result follows from the moves.');
    await press(page, /^Rematch/);
    await expectShown(page, 'Only those who were invited');
    const rematch = page.url();
    await page.goBack();
    await page.getByRole('link', { name: 'Go to the rematch' }).waitFor();
    await expectAccessible(page);
    await press(page, 'Go to the rematch');
    await page.waitForURL(rematch);
    expect(await held('Ada')).toBe(10);
  });

  it('is held once after a rematch whose answer is lost, a reload, and a second tap for a lower bid', async () => {
    const { page, held } = await duelling(70, 1);
    await press(page, 'Rock');
    const mend = await loseAnswers(page, /rematches$/);
    await press(page, 'Rematch for 70 points');
    await expectShown(page, IN_DOUBT);
    await hideLobbies(page);
    await page.reload();
    await press(page, 'Rematch for 30 points');
    mend();
    await expectShown(page, 'Only those who were invited');
    expect(await held('Ada')).toBe(70);
  });

  it('is held once for a game against the computer that is asked for again before it is played', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada']);
    const page = await asPlayer('Ada', 'play', PHONE);
    const look = page.waitForRequest((request) =>
      request.url().endsWith(readBeforeBid(idOf('Ada'), 'code-break')),
    );
    await press(page, /^Code Break Find/);
    await look;
    await expectHeadline(page, 'Your turn');
    await page.goBack();
    await press(page, /^Code Break Find/);
    await expectShown(page, NO_SECOND_BID);
    expect((await league.games()).items).toHaveLength(1);
  });

  it('goes on one throw of a duel for a double tap, or a double press of a key', async () => {
    const { page, league, id, boThrows } = await duelling(10, 9);
    const moves = async () => (await league.game(id)).moves.length;
    await tapAfter(page, page.getByRole('button', { name: 'Paper' }), async (tap) => {
      await tap();
      await expectShown(page, 'Throw 2 of 9');
      await page.locator('.spinner').waitFor({ state: 'detached' });
    });
    await boThrows();
    await expectShown(page, 'One hand is sealed.');
    expect(await moves()).toBe(3);

    // No time passes between the presses, however slow the machine.
    await page.evaluate('{ const now = performance.now(); performance.now = () => now; }');
    await page.keyboard.press('p');
    await expectShown(page, 'Throw 3 of 9');
    await page.locator('.spinner').waitFor({ state: 'detached' });
    await page.keyboard.press('p');
    await page.keyboard.press('s');
    await eventually(async () => expect(await moves()).toBe(5));
    expect((await boThrows()).view).toEqual({
      throws: [
        ['paper', 'rock'],
        ['paper', 'rock'],
        ['scissors', 'rock'],
      ],
    });
  });
});
