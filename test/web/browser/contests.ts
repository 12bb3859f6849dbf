import { expect, it } from '@jest/globals';
import { PRESETS } from '../../../src/domain/leagues/presets.js';
import {
  describeInBrowser,
  eventually,
  expectAccessible,
  expectHeadline,
  expectShown,
  PHONE,
  press,
} from '../../support/browser.js';
import { expectBoard, newClassroom } from './classroom.js';

describeInBrowser('a club’s ladder', () => {
  it('takes a result in a few taps, asks the opponent, and shows ratings and no bids', async () => {
    const { asPlayer, idOf, address } = await newClassroom(['Ada', 'Bo'], PRESETS.club.settings);
    const [ada, bo] = [await asPlayer('Ada', '', PHONE), await asPlayer('Bo', 'results', PHONE)];
    await press(ada, 'Enter a result');
    await press(ada, 'Choose a player');
    await press(ada.getByRole('dialog'), /^Bo/);
    await press(ada, 'Ada won');
    await expectAccessible(ada);
    await press(ada, 'Enter the result');
    await press(bo, 'Confirm');
    await press(ada, 'Board');
    await expectBoard(ada, { Ada: '1,190', Bo: 874 } as never);
    expect(await ada.locator('body').innerText()).not.toMatch(/\bbid|points/i);
    await ada.goto(address(`players/${idOf('Bo')}`));
    await expectShown(ada, 'Chess: 874');
    await expectShown(ada, '−126');
    await expectAccessible(ada);
  });
});

describeInBrowser('a contest', () => {
  it('pairs two through the queue for a duel, and brings both to one table for a rematch', async () => {
    const { league, asPlayer } = await newClassroom(['Ada', 'Bo'], { games: ['rock-paper-scissors-duel'] });
    const pages = [await asPlayer('Ada', 'play', PHONE), await asPlayer('Bo', 'play')];
    for (const page of pages) {
      await press(page, 'Find an opponent');
      await press(page, 'Join the queue');
    }
    for (const [seat, page] of pages.entries()) {
      await expectHeadline(page, 'Your turn');
      await page.keyboard.press('rp'[seat]!);
    }
    await expectShown(pages[0]!, 'Throw 2 of 9');
    await expectAccessible(pages[0]!);
    const [game] = (await league.games()).items;
    await league.resign(game!.id, game!.seats[0]!.playerId);
    for (const page of pages) await expectShown(page, /^Your rating: /);
    await Promise.all(pages.map((page) => press(page, 'Rematch for 10 points')));
    for (const page of pages) await expectShown(page, 'Throw 1 of 9');
    expect(pages[0]!.url()).toBe(pages[1]!.url());
  });

  it('creates a tournament, takes an entry, and shows a player their game and the room its bracket', async () => {
    const { league, asOrganiser, asPlayer, idOf } = await newClassroom(['Ada', 'Bo']);
    const [organiser, ada] = [await asOrganiser('tournaments'), await asPlayer('Ada', 'play', PHONE)];
    await press(organiser, 'New tournament');
    await organiser.getByLabel('Label').fill('cup');
    await organiser.getByLabel('Format').selectOption('knockout');
    await press(organiser, 'Create it');
    await press(ada, /^cup/);
    await press(ada, 'Enter');
    await league.tournaments.enter('cup', idOf('Bo'));
    await expectShown(organiser, '2 players');
    await press(organiser, 'Start now');
    await expectShown(ada, 'You play Bo');
    await expectAccessible(ada);
    await press(organiser, 'Projector');
    await league.tournaments.withdraw('cup', idOf('Bo'));
    await expectShown(organiser, 'Finished');
    await eventually(async () =>
      expect(await organiser.locator('.pairing b').allTextContents()).toHaveLength(2),
    );
  });
});

describeInBrowser('tables of four', () => {
  it('are asked for in the form, and shown to a player, on the sheets and in the standings', async () => {
    const names = ['Ada', 'Bo', 'Cy', 'Dee', 'Eve', 'Finn', 'Gus'];
    const { league, asOrganiser, asPlayer, address } = await newClassroom(names);
    const organiser = await asOrganiser('tournaments');
    await press(organiser, 'New tournament');
    await organiser.getByLabel('Label').fill('cup');
    await organiser.getByLabel('Game', { exact: true }).selectOption('word-zap');
    await organiser.getByLabel('Players at each table').fill('4');
    await organiser.getByLabel('Enter everybody').check();
    await press(organiser, 'Create it');
    await press(organiser, 'Start now');
    await expectShown(organiser, 'Tables of 4');
    await expectShown(organiser, 'Round 1 of');
    const [table] = (await league.tournaments.get('cup')).rounds[0]!.pairings;
    const ada = await asPlayer('Ada', 'tournaments/cup', PHONE);
    await expectShown(ada, /^You play \w+, \w+ and \w+$/);
    for (const playerId of table!.playerIds.slice(1)) await league.resign(table!.gameIds[0]!, playerId);
    await expectShown(organiser, '0.33');
    await expectAccessible(organiser);
    await organiser.goto(address('tournaments/cup?sheet=1'));
    await expectShown(organiser, 'Seat');
    await organiser.goto(address('tournaments/cup?sheet=cross-table'));
    await expectShown(organiser, /^\d, \d, \d: 0\.33$/);
  });
});
