import { expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import {
  describeInBrowser,
  expectAccessible,
  expectHeadline,
  expectShown,
  PHONE,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';
import { holdBack, IN_DOUBT, loseAnswers } from './mishaps.js';

describeInBrowser('two phones on a poor network', () => {
  it('challenge, decline, play and meet again at one table', async () => {
    const { league, idOf, asPlayer } = await newClassroom(['Ada', 'Bo'], { games: [DUEL] });
    const ada = await asPlayer('Ada', `players/${idOf('Bo')}`, PHONE);
    const bo = await asPlayer('Bo', '', PHONE);
    const available = async (name: string) => (await league.player(idOf(name))).available;

    await press(ada, 'Challenge');
    await ada.getByLabel('Throws').fill('2');
    await ada.getByLabel('Bid', { exact: true }).fill('60');
    await ada.getByRole('button', { name: 'Send the challenge' }).dblclick();
    await expectShown(ada, 'Only those who were invited can join: Bo.');
    await expectShown(bo, 'Ada challenges you');
    expect(await available('Ada')).toBe(40);

    await press(bo, /^Play/);
    await expectShown(bo, 'You are challenged');
    await expectAccessible(bo);
    const mendDecline = await loseAnswers(bo, /declines$/);
    await bo.getByRole('button', { name: 'Decline' }).dblclick();
    await expectShown(bo, IN_DOUBT);
    mendDecline();
    await expectHeadline(ada, 'Declined');
    expect(await available('Ada')).toBe(100);

    await press(ada, 'Challenge again for 60 points');
    await press(bo, 'Accept');
    await press(bo, 'Join for 60 points');
    await press(ada, 'Rock');
    await expectShown(ada, 'Your hand is sealed: rock.');
    await press(bo, 'Paper');
    await expectShown(ada, 'Throw 1: Ada threw rock, and Bo threw paper.');
    await press(ada, 'Scissors');
    await expectShown(ada, 'Your hand is sealed: scissors.');
    await ada.reload();
    await expectShown(ada, 'Your hand is sealed: scissors.');
    await press(bo, 'Rock');
    await expectHeadline(ada, 'You lose');
    await expectShown(bo, 'Ada threw scissors.');

    await press(bo, 'Rematch for 40 points');
    await expectShown(ada, 'Bo asks for a rematch.');
    await press(ada, 'Decline');
    await expectHeadline(bo, 'Declined');
    await bo.goBack();

    const mendRematch = await loseAnswers(ada, /rematches$/);
    const releases = [await holdBack(ada, /rematches$/), await holdBack(bo, /rematches$/)];
    for (const page of [ada, bo])
      await page.getByRole('button', { name: 'Rematch for 40 points' }).dblclick();
    for (const release of releases) release();
    await expectShown(ada, IN_DOUBT);
    mendRematch();
    for (const page of [ada, bo]) await expectShown(page, 'Throw 1 of 2');
    expect(ada.url()).toBe(bo.url());
    expect([await available('Ada'), await available('Bo')]).toEqual([0, 120]);
    expect((await league.games()).items.map(({ status }) => status)).toEqual([
      'playing',
      'cancelled',
      'finished',
      'cancelled',
    ]);
    expect((await league.audit()).problems).toEqual([]);
  });
});
