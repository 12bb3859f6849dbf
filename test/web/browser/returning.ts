import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import { PRESETS } from '../../../src/domain/leagues/presets.js';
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
import { newClassroom, service } from './classroom.js';

const loseOneAnswer = (page: Page, url: string) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

async function joinAs(phone: Page, name: string) {
  await phone.getByLabel('Your name').fill(name);
  await phone.getByRole('button', { name: 'Join', exact: true }).dblclick();
}

/** Gives the link that the teacher's screen then shows as a QR code. */
async function letBackIn(teacher: Page, typed: string) {
  await press(teacher, 'Let a player back in');
  await teacher.getByLabel('Find a player').fill(typed);
  await expectTexts(teacher.getByRole('dialog').locator('.name'), ['Rafa']);
  await teacher.getByRole('dialog').getByRole('button', { name: /Rafa/ }).dblclick();
  const link = await teacher.getByRole('dialog').locator('.link-card code').textContent();
  await press(teacher, 'Done');
  return link!;
}

describeInBrowser('coming back', () => {
  it('keeps a pupil one player: after closing the browser, after signing out, and in a new term', async () => {
    const { league, asOrganiser } = await newClassroom([]);
    const teacher = await asOrganiser('organise/joining', PHONE);
    const { code } = await league.invite({ group: '7B' });
    const scanned = `${service.url}/#join=${code}`;
    const first = await visit(scanned, PHONE);
    await loseOneAnswer(first, '**/v1/joins');
    await joinAs(first, 'Rafa');
    await first.getByLabel('Signed in as Rafa').waitFor();

    // A classmate borrows the phone, and that costs Rafa nothing.
    await first.goto(scanned);
    await press(first, 'Join as a new player');
    await joinAs(first, 'Mina');
    await first.getByLabel('Signed in as Mina').waitFor();

    const phone = await first.context().newPage();
    await first.close();
    await phone.goto(scanned);
    await expectAccessible(phone);
    await phone.getByRole('button', { name: 'Continue as Rafa' }).dblclick();
    await phone.getByLabel('Signed in as Rafa').click();
    await press(phone, 'Sign out');
    await expectShown(phone, 'an organiser to let you back in');
    await press(phone.getByRole('dialog'), 'Sign out');
    await phone.getByRole('heading', { name: 'Sign in' }).waitFor();

    await phone.goto(scanned);
    await expectTexts(phone.getByRole('button', { name: /^Continue/ }), ['Continue as Mina']);
    await press(phone, 'Join as a new player');
    await joinAs(phone, 'Rafa');
    await expectShown(phone, 'ask your organiser to let you back in');
    await phone.goto(await letBackIn(teacher, 'raf'));
    await phone.getByLabel('Signed in as Rafa').waitFor();
    expect((await league.get()).players).toBe(2);

    const next = service.client().league(`${league.slug}-spring`);
    await press(teacher, 'Settings');
    await press(teacher, 'Start a new term');
    await teacher.getByLabel('Name in addresses').fill(next.slug);
    await loseOneAnswer(teacher, '**/v1/leagues');
    await teacher.getByRole('button', { name: 'Start the term' }).dblclick();
    await teacher.waitForURL(`**/${next.slug}`);
    await phone.goto(`${service.url}/#join=${(await next.invite({})).code}`);
    await joinAs(phone, 'Rafa');
    await expectShown(phone, 'ask your organiser to let you back in');
    await teacher.goto(`${service.url}/#/${next.slug}/organise/joining`);
    await loseOneAnswer(teacher, '**/keys');
    await phone.goto(await letBackIn(teacher, 'Rafa'));
    await phone.getByRole('banner').getByText(next.slug, { exact: true }).waitFor();
    await phone.getByLabel('Signed in as Rafa').waitFor();
    expect([(await next.get()).players, (await next.keys()).items.length]).toEqual([2, 1]);
  });

  it('shows a code in every tab until it expires, and tells namesakes’ cards apart', async () => {
    const { league, asOrganiser, address } = await newClassroom([]);
    await league.addPlayer({ name: 'John Smith (2)', group: '7C', externalId: '0418' });
    await league.addPlayer({ name: 'John Smith', group: '7B', externalId: '0417' });
    const page = await asOrganiser('organise/links', PHONE);
    await press(page, 'Make the links');
    await expectTexts(page.locator('.link-card b'), ['7B · 0417', '7C · 0418']);
    expect(
      parse(await downloaded(page, () => press(page, 'Save as CSV')), { bom: true, columns: true }),
    ).toMatchObject([
      { name: 'John Smith', group: '7B', id: '0417' },
      { name: 'John Smith (2)', group: '7C', id: '0418' },
    ]);

    await press(page, 'Join by code');
    await press(page, 'Make a code');
    const code = await page.locator('.join-code').textContent();
    const other = await page.context().newPage();
    await other.goto(address('organise/joining'));
    await expectShown(other, code!);
    await other.close();
    await page.context().setOffline(true);
    await page.clock.setFixedTime(service.clock.nowMs() + 3 * 60 * 60_000);
    await expectShown(page, 'This code is no longer in force');
  });

  it('sets a club up with no word of bids, keeps a game that was only typed, and moves a season', async () => {
    const { league, asOrganiser, address } = await newClassroom([], PRESETS.club.settings);
    const page = await asOrganiser('', { ...PHONE, timezoneId: 'UTC' });
    await expectShown(page, 'Add its players');
    expect(await page.getByRole('main').innerText()).not.toMatch(/points|bid/i);
    await page.goto(address(`players/${(await league.addPlayer('Ada')).id}`));
    await expectShown(page, 'No rating yet');

    await page.goto(address('organise/settings'));
    await page.getByText('Games, limits and boards').click();
    await page.getByLabel('Games played elsewhere').pressSequentially('Go\n');
    await expectShown(page, 'The settings were saved');
    expect((await league.get()).outsideGames.map(({ title }) => title)).toEqual(['Chess', 'Go']);

    await league.scheduleSeason({
      label: 'week',
      endsAt: '2099-01-02T16:00Z',
      then: 'reset',
      repeat: 'weekly',
    });
    await page.goto(address('seasons'));
    await press(page, 'Call off');
    await press(page, 'Cancel');
    await press(page, 'Move');
    await page.getByRole('dialog').getByLabel('It ends').fill('2099-01-03T10:00');
    await press(page, 'Move it');
    await eventually(async () =>
      expect((await league.get()).season).toEqual({ label: 'week-1', endsAt: '2099-01-03T10:00:00.000Z' }),
    );
  });
});
