import { expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import {
  describeInBrowser,
  expectAccessible,
  expectShown,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { newClassroom, service } from './classroom.js';

describeInBrowser('getting a class in', () => {
  it('shows a file as a table, where columns are chosen and rows unticked', async () => {
    const { league, asOrganiser } = await newClassroom([]);
    const page = await asOrganiser('organise/import');
    await page.locator('input[type=file]').setInputFiles('test/fixtures/rosters/namesakes.csv');
    await expectShown(page, 'Import 3 players');
    await expectAccessible(page);
    await page.getByLabel('Line 4').uncheck();
    await press(page, 'Import 2 players');
    await expectShown(page, '2 players imported.');
    expect((await league.players()).items).toMatchObject([
      { name: 'Wei Zhang', externalId: '00417', group: 'A' },
      { name: 'Wei Zhang (2)', group: 'B' },
    ]);

    await page.goto(page.url() + '/organise/import');
    await page.locator('input[type=file]').setInputFiles('test/fixtures/rosters/roster-uz.csv');
    await page.getByLabel(/^Column 1/).selectOption('name');
    await page.getByLabel(/^Column 2/).selectOption('name');
    await expectShown(page, 'Dilnoza Rahimova');
  });

  it("shows what this week's export changes, once its letters are named", async () => {
    const { league, asOrganiser } = await newClassroom(['Мария Иванова', 'Bram Quist']);
    await league.addPlayer({ name: 'Ваня', externalId: '01', group: '7A' });
    const page = await asOrganiser('organise/import', PHONE);
    const file = 'Name;Student ID;Group\nИван Петров;01;7B\nМария Иванова;02;7A\nСергей Смирнов;03;7A\n';
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer: iconv.encode(file, 'windows-1251') });
    await expectShown(page, /Line 2: .* under “Letters”/);
    await page.getByLabel('Letters').selectOption('windows-1251');
    await expectShown(page, 'Ваня: 7A → 7B');
    await expectShown(page, 'Bram Quist');
    await expectAccessible(page);
    await press(page, 'Import 1 player and update 2');
    await expectShown(page, '1 player imported, and 2 updated.');
    expect((await league.players({ externalId: '02' })).items).toMatchObject([
      { name: 'Мария Иванова', group: '7A' },
    ]);
  });

  it('lets a pupil join by the code on the projector, though the first answer is lost', async () => {
    const { league, asOrganiser } = await newClassroom([]);
    const projector = await asOrganiser('organise/joining');
    await press(projector, 'Make a code');
    const code = await projector.locator('.join-code').textContent();
    await expectAccessible(projector);

    const phone = await visit(`${service.url}/#join=${code}`, PHONE);
    await phone.route('**/v1/joins', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await phone.getByLabel('Your name').fill('Ada King');
    await expectAccessible(phone);
    await press(phone, 'Join');
    await phone.getByLabel('Signed in as Ada King').waitFor();
    await expectShown(projector, 'Ada King');
    expect((await league.get()).players).toBe(1);
  });
});
