import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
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

const input = (name: string) => `test/fixtures/inputs/${name}`;

const previewed = (page: Page) => page.getByRole('group', { name: 'Preview' }).getByRole('rowheader');

async function answer(page: Page, fields: Record<string, string>, button: string) {
  const dialog = page.getByRole('dialog');
  for (const [label, text] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(text);
  await press(dialog, button);
  await dialog.waitFor({ state: 'detached' });
}

async function edit(page: Page, name: string, task: string) {
  await page.getByLabel(`Edit ${name}`).click();
  await press(page, task);
}

describeInBrowser('organising', () => {
  it('previews a file with its faults and warnings, and then imports it', async () => {
    const room = await newClassroom([]);
    const page = await room.asOrganiser();
    await press(page, /Import a file/);
    const chooser = page.locator('input[type=file]');

    await chooser.setInputFiles(input('six-numbers.txt'));
    await expectShown(page, /^Line 2/);
    await chooser.setInputFiles(input('counts-do-not-add-up.txt'));
    await expectShown(page, '1 warning');
    await expectAccessible(page);

    const dataTransfer = await page.evaluateHandle(`{
      const dropped = new DataTransfer();
      dropped.items.add(new File(['Ada\\n5 4 0 1 70\\nBo\\n2 2 0 0 105\\n'], 'players.txt'));
      dropped;
    }`);
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await expectTexts(previewed(page), ['Ada', 'Bo']);
    expect(await room.league.get()).toMatchObject({ players: 0 });
    await press(page, 'Import 2 players');
    await expectBoard(page, { Bo: 105, Ada: 70 });
  });

  it('offers a way out of each refusal of a file, as a button', async () => {
    const room = await newClassroom(['Bo Chen']);
    const page = await room.asOrganiser('organise/import', PHONE);
    const chooser = page.locator('input[type=file]');

    await chooser.setInputFiles(input('six-numbers.txt'));
    await expectShown(page, /^Line 2/);
    await expectAccessible(page);
    await press(page, 'Try the suggested columns');
    await expectTexts(previewed(page), ['John Doe', 'Lisa Smith', 'Andrew Whittaker']);

    await chooser.setInputFiles(input('class-list.txt'));
    await press(page, 'Read it as a list of names');
    await expectShown(page, '1 is in the league already');
    await press(page, 'Import 2 players');
    await expectBoard(page, { 'Bo Chen': 100, 'Ada King': 100, 'Cy Park': 100 });
  });

  it('loads a sample into an empty league', async () => {
    const page = await (await newClassroom([])).asOrganiser();
    await press(page, /Load a sample/);
    await expectShown(page, '10 players');
  });

  it('adds, renames, corrects, removes and erases players, voids a game and takes a snapshot', async () => {
    const room = await newClassroom(['Ada', 'Bo', 'Cy']);
    for (const name of ['Ada', 'Bo']) {
      const game = await room.league.placeBid({ kind: 'code-break', playerId: room.idOf(name), bid: 30 });
      await room.league.resign(game.id);
    }
    const page = await room.asOrganiser('organise', { colorScheme: 'dark' });

    await page.getByLabel('Name', { exact: true }).fill('ada');
    await press(page, 'Add');
    await expectShown(page, 'already exists');
    await page.getByLabel('Name', { exact: true }).fill('Di');
    await press(page, 'Add');
    await edit(page, 'Di', 'Rename');
    await expectAccessible(page);
    await answer(page, { 'New name': 'Dee' }, 'Rename');
    await edit(page, 'Dee', 'Correct points');
    await page.getByLabel('Points to add').fill('1');
    await page.getByLabel('Reason').fill(' ');
    await press(page, 'Correct the points');
    await expectShown(page, '“Reason” must not be blank.');
    await answer(page, { 'Points to add': '-15', Reason: 'Counted twice' }, 'Correct the points');
    await edit(page, 'Bo', 'Remove');
    await answer(page, {}, 'Remove');
    await edit(page, 'Cy', 'Erase');
    await expectShown(page, 'in other leagues');
    await page.getByLabel('I understand').check();
    await answer(page, {}, 'Erase');

    await press(page, 'Games');
    await press(page, 'Any player');
    await press(page.getByRole('dialog'), /^Ada/);
    await expectTexts(page.getByRole('link', { name: /Code Break/ }), [expect.stringContaining('Ada lost')]);
    await press(page, /Ada lost/);
    await press(page, 'Void');
    await answer(page, { Reason: 'The fire alarm went' }, 'Void the game');
    await page.goBack();
    await expectTexts(page.getByRole('link', { name: /Code Break/ }), [
      expect.stringMatching(/Ada lost.*Bid: 30 points.*Voided/),
    ]);
    await page.goto(room.address('organise/snapshots'));
    await page.getByLabel('Label').pressSequentially('End of Term 1\n');
    await press(page, 'New schedule');
    await page.getByRole('dialog').getByLabel('Label').fill('Every Friday');
    await page.getByLabel('First snapshot').fill('2099-01-02T16:00');
    await press(page, 'Set it');
    await expectShown(page, 'every-friday');
    await press(page, 'End');
    await press(page, 'End it');
    await eventually(async () => expect((await room.league.schedules.list()).items).toEqual([]));
    await press(page, /^end-of-term-1/);
    await expectBoard(page, { Ada: 100, Dee: 85 });

    await page.goto(room.address(`players/${room.idOf('Bo')}`));
    await expectShown(page, 'No longer in this league');
    await page.goto(room.address('?at=4'));
    await expectTexts(page.getByRole('rowheader'), ['Ada', 'Bo', expect.stringMatching(/^Erased player/)]);
  });

  it('makes links for the whole class, as cards and as an inert CSV, and revokes one', async () => {
    const room = await newClassroom(['Ada', '=1+1']);
    const page = await room.asOrganiser('organise/links');
    await press(page, 'Make the links');
    await page.getByRole('img', { name: 'QR code that signs in Ada' }).waitFor();
    await expectAccessible(page);

    const rows = parse(await downloaded(page, () => press(page, 'Save as CSV')), { bom: true });
    expect(rows.map(([name]) => name)).toEqual(['name', "'=1+1", 'Ada']);
    await page.emulateMedia({ media: 'print' });
    expect(await page.getByRole('button').or(page.getByRole('link')).count()).toBe(0);
    expect(await page.getByRole('img', { name: /QR code/ }).count()).toBe(2);
    await page.emulateMedia({ media: 'screen' });

    const ada = await visit(rows[2]![1]!);
    await ada.getByLabel('Signed in as Ada').waitFor();
    await press(page, 'Revoke the link of Ada');
    await answer(page, {}, 'Revoke');
    await expectShown(ada, 'That key was revoked');
  });

  it('configures a league, starts a new term with its names, and creates another', async () => {
    const room = await newClassroom(['007', 'Ada']);
    const { slug } = room.league;
    await room.correct('Ada', 20);
    const page = await room.asOrganiser('organise/settings');
    await page.getByLabel('Starting points').fill('50');
    await page.getByLabel('Unit of time').selectOption('hours');
    await press(page, 'Save');
    await eventually(async () =>
      expect(await room.league.get()).toMatchObject({ startingPoints: 50, turnSeconds: 3600 }),
    );
    await expectAccessible(page);

    await press(page, 'Start a new term');
    await expectShown(page, 'each starting again from 50 points');
    await answer(page, { 'Name in addresses': `${slug}-next` }, 'Start the term');
    await expectBoard(page, { '007': 50, Ada: 50 });
    expect(await room.league.get()).toMatchObject({ closed: true });

    await press(page, /change league/);
    await press(page, 'New league');
    await answer(page, { Title: `${slug} Other` }, 'Create the league');
    await expectShown(page, 'Be first on the board');
    expect(page.url()).toContain(`${slug}-other`);
  });
});
