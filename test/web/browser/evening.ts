import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import type { NewTournament } from '../../../src/client/index.js';
import { PRESETS } from '../../../src/domain/leagues/presets.js';
import {
  describeInBrowser,
  eventually,
  expectAccessible,
  expectHeadline,
  expectShown,
  expectTexts,
  PHONE,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';

const HANDSET = { ...PHONE, viewport: { width: 390, height: 844 } };
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const FOUR = ['Ada', 'Bo', 'Cy', 'Di'];
const CUP = 'tournaments/cup';

const boardOf = (page: Page, name: string) =>
  page.locator('.pairing', { has: page.getByText(name, { exact: true }) }).first();
const dialogOf = (page: Page) => page.getByRole('dialog').last();

async function say(page: Page, outcome: string) {
  await press(dialogOf(page), outcome);
  await press(dialogOf(page), 'Enter the result');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function enter(page: Page, name: string, outcome = `${name} won`) {
  await press(boardOf(page, name), 'Enter the result');
  await say(page, outcome);
}

async function newClub(names: string[], cup?: Partial<NewTournament>) {
  const club = await newClassroom(names, PRESETS.club.settings);
  const { league, idOf } = club;
  const resultOf = (winner: string, loser: string, tournament?: string) => ({
    kind: 'chess',
    tournament,
    sides: [winner, loser].map((name, index) => ({
      playerIds: [idOf(name)],
      place: index + 1,
      score: ['21', '15'][index],
    })),
  });
  if (cup) {
    const playerIds = names.map(idOf);
    await league.tournaments.create({ label: 'cup', kind: 'chess', format: 'swiss', playerIds, ...cup });
    await league.tournaments.start('cup');
  }
  return {
    ...club,
    win: (...game: Parameters<typeof resultOf>) => league.enterResult(resultOf(...game)),
  };
}

async function fillResults(page: Page, opponent: string, outcome: string, scores: string[] = []) {
  await press(page, 'Choose a player');
  await press(dialogOf(page), new RegExp(`^${opponent}`));
  for (const [side, score] of scores.entries()) await page.getByLabel('Score').nth(side).fill(score);
  await press(page, outcome);
  await press(page, 'Enter the result');
}

describeInBrowser('a club’s evening', () => {
  it('is run from a phone, from the form to the winner', async () => {
    const { league, asOrganiser, asPlayer, correct, win, idOf } = await newClub(FOUR);
    await win('Bo', 'Ada');
    await correct('Cy', 5);
    const page = await asOrganiser('tournaments', HANDSET);
    await press(page, 'New tournament');
    await page.getByLabel('Label').fill('cup');
    await page.getByLabel('Title').fill('Club night');
    await page.getByLabel('Rounds').fill('2');
    expect(await page.getByLabel('Hold each round').isChecked()).toBe(true);
    await page.getByLabel('Enter everybody').check();
    await press(page, 'Create it');
    await expectTexts(page.locator('.standings .name'), ['Bo', 'Ada', 'Cy', 'Di']);
    await press(page, 'Start now');

    const cy = await asPlayer('Cy', CUP, HANDSET);
    await expectHeadline(cy, 'You play Bo');
    await expectShown(cy, 'Round 1 · Board 1 · You have Black');
    await expectAccessible(page);

    await enter(page, 'Cy');
    await enter(page, 'Ada');
    await expectShown(cy, 'The next round opens when the organiser says so.');
    await press(boardOf(page, 'Cy'), 'Mend');
    await say(page, 'Bo won');
    await expectTexts(boardOf(page, 'Cy').locator('b'), ['1', '0']);
    await press(page, 'Open round 2');
    await expectHeadline(page, 'Round 2');

    await press(page, 'Let a latecomer in');
    await dialogOf(page).getByRole('searchbox').fill('Ed');
    await press(page, 'Add Ed');
    await press(dialogOf(page), 'Keep the pairings');
    await press(page, 'Absences');
    await press(page.getByRole('group', { name: 'Di' }), 'Absent, ½');
    await page.getByRole('button', { name: 'Absent, ½', pressed: true }).waitFor();
    await expectAccessible(page);
    await press(page, 'Pair round 2 again');
    await expectShown(page, 'Absent: Di');
    await expectHeadline(cy, 'You play Ed');

    await press(page, 'Pair again');
    await page.getByLabel('Set them by hand').check();
    await page.getByLabel('Board 1, White').selectOption({ label: 'Bo' });
    await press(dialogOf(page), 'Pair again');
    await expectShown(page, 'Paired by hand.');

    await press(page, 'Print the pairings');
    await page.emulateMedia({ media: 'print' });
    await expectTexts(page.locator('.sheet tr:first-child > *'), [
      ...['Board', 'White', 'Result', 'Black'],
      ...['1', 'Bo', '', 'Ada'],
    ]);
    expect(await page.getByRole('button').count()).toBe(0);
    await page.emulateMedia({ media: 'screen' });
    await press(page, 'The tournament');

    await enter(page, 'Bo');
    await enter(page, 'Cy', 'A tie');
    await expectHeadline(cy, 'Bo wins');
    expect(await page.getByRole('columnheader').allInnerTexts()).toHaveLength(5);
    await press(page, 'Cross-table');
    await eventually(async () =>
      expect((await page.locator('.sheet tbody tr:first-child td').allTextContents()).slice(1, 5)).toEqual([
        'Bo',
        expect.stringMatching(/^\dw 1$/),
        '2w 1',
        '2',
      ]),
    );
    await expectAccessible(page);
    expect((await league.tournaments.get('cup')).winners).toEqual([idOf('Bo')]);
  });

  it('mends a result that the next round was paired on, and lets a member miss a round', async () => {
    const { league, asOrganiser, asPlayer, win, idOf } = await newClub(FOUR, { rounds: 3 });
    await win('Ada', 'Cy', 'cup');
    await win('Di', 'Bo', 'cup');
    const [page, cy] = [await asOrganiser(CUP, HANDSET), await asPlayer('Cy', CUP, HANDSET)];
    await expectHeadline(cy, 'You play Bo');
    await page.locator('.pager button').first().click();
    await press(boardOf(page, 'Di'), 'Mend');
    await say(page, 'Bo won');
    await press(page, 'Pair again');
    await press(dialogOf(page), 'Pair again');
    await expectHeadline(cy, 'You play Di');

    await press(cy, 'Miss a round');
    await press(cy, 'Absent');
    await cy.getByRole('button', { name: 'Absent', pressed: true }).waitFor();
    const { absences } = await league.tournaments.get('cup');
    expect(absences).toEqual([{ playerId: idOf('Cy'), round: 3, points: 0 }]);
  });

  it('shows a pairing’s report, and tells both players what became of it', async () => {
    const { asOrganiser, asPlayer } = await newClub(FOUR, {});
    const [ada, cy] = [await asPlayer('Ada', CUP, HANDSET), await asPlayer('Cy', '', HANDSET)];
    const organiser = await asOrganiser(CUP, HANDSET);
    await enter(ada, 'Ada');
    await cy.getByRole('link', { name: /^Results ?1 waiting for you/ }).waitFor();
    await expectShown(organiser, 'Reported: Ada won');
    await expectTexts(boardOf(organiser, 'Ada').getByRole('button'), ['Confirm', 'Reject']);
    await press(organiser, 'Reject');
    await expectShown(ada, 'does not count. The result was rejected');
    await press(ada, 'Got it');
    await enter(ada, 'Ada', 'A tie');
    await expectShown(organiser, 'Reported: A tie');
    await press(organiser, 'Confirm');
    await expectTexts(boardOf(ada, 'Ada').locator('b'), ['½', '½']);
  });

  it('asks before a game is reported twice, or won with the lower score', async () => {
    const { league, asPlayer } = await newClub(['Ada', 'Bo']);
    const [ada, bo] = [await asPlayer('Ada', 'results', HANDSET), await asPlayer('Bo', 'results', HANDSET)];
    await fillResults(ada, 'Bo', 'Ada won', ['1', '21']);
    await expectHeadline(ada, 'Did the lower score win?');
    await press(ada, 'Go back');
    await ada.getByLabel('Score').first().fill('23');
    await press(ada, 'Enter the result');
    await expectShown(bo, /Ada won, 23–21 · .*\d\d:\d\d/);
    await fillResults(bo, 'Ada', 'Ada won');
    await press(bo, 'Yes, confirm that report');
    await expectShown(bo, 'The result was entered.');
    expect((await league.games()).items.map(({ status }) => status)).toEqual(['finished']);
  });

  it('asks whether a game from Results is a pairing’s', async () => {
    const { league, asPlayer } = await newClub(FOUR, {});
    const ada = await asPlayer('Ada', 'results', HANDSET);
    await fillResults(ada, 'Cy', 'Ada won');
    await press(ada, 'Yes, count it there');
    await expectShown(ada, 'Reported.');
    expect((await league.games()).items.map(({ tournament }) => tournament)).toEqual(['cup']);

    const bo = await asPlayer('Bo', 'results', HANDSET);
    await fillResults(bo, 'Di', 'Bo won');
    await press(bo, 'No, it is another game');
    await press(bo, /^cup/);
    await press(boardOf(bo, 'Bo'), 'Enter the result');
    await press(dialogOf(bo), 'Bo won');
    await press(dialogOf(bo), 'Enter the result');
    await press(bo, 'Yes, count it here instead');
    await expectShown(bo, 'Reported: Bo won');
    const { items } = await league.games({ status: 'reported' });
    expect(items.map(({ tournament }) => tournament)).toEqual(['cup', 'cup']);
  });

  it('tells a semi-final’s loser that they are out, and keeps the final on a phone’s screen', async () => {
    const { asPlayer, win } = await newClub(FOUR, { format: 'knockout' });
    const di = await asPlayer('Di', CUP, HANDSET);
    await win('Ada', 'Di', 'cup');
    await expectShown(di, 'You are out of this tournament.');
    await win('Bo', 'Cy', 'cup');
    await expectHeadline(di, 'Final');
    await win('Bo', 'Ada', 'cup');
    await expectHeadline(di, 'Bo wins');
    const final = await di.locator('.bracket section', { hasText: /^Final/ }).boundingBox();
    expect(final!.x + final!.width).toBeLessThan(390);
    expect(final!.y + final!.height).toBeLessThan(844);
  });

  it('asks before a withdrawal, and takes two players who did not come', async () => {
    const { league, asOrganiser } = await newClub(FOUR, { hold: true });
    const page = await asOrganiser(CUP, HANDSET);
    await enter(page, 'Ada', 'Neither came');
    await expectTexts(boardOf(page, 'Ada').locator('b'), ['−', '−']);
    await page.getByLabel('More').click();
    await press(page, 'Withdraw a player');
    await dialogOf(page).getByLabel('Player').selectOption({ label: 'Ada' });
    expect((await league.tournaments.get('cup')).standings.some(({ withdrawn }) => withdrawn)).toBe(false);
    await press(dialogOf(page), 'Withdraw');
    await expectShown(page, 'Withdrew');
  });

  it.each(['knockout', 'swiss'] as const)(
    'fits a %s of 20 on the projector, with whole names',
    async (format) => {
      const others = Array.from({ length: 18 }, (_, index) => `Christopher Lee ${index + 1}`);
      const names = ['Alexandra Miller', 'Alexander Moore', ...others];
      const { league, asOrganiser, idOf, win } = await newClub(names, { format });
      const nameOf = (id: string) => names.find((name) => idOf(name) === id)!;
      for (const { playerIds } of (await league.tournaments.get('cup')).rounds[0]!.pairings)
        if (playerIds.length === 2) await win(nameOf(playerIds[0]!), nameOf(playerIds[1]!), 'cup');
      const page = await asOrganiser(CUP, PROJECTOR);
      await expectShown(page, 'Round 2 of');
      await press(page, 'Projector');
      await page.locator('.projected').getByText('Alexandra Miller').first().waitFor();
      const cut =
        await page.evaluate(`[...document.querySelectorAll('.projected, .projected :is(.bracket, .standings, bdi)')]
      .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 4).map((box) => box.className)`);
      expect(cut).toEqual([]);
    },
  );
});
