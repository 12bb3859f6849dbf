import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import {
  describeInBrowser,
  downloaded,
  expectAccessible,
  expectShown,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';

describeInBrowser('marks that go home', () => {
  it("fills in the school's file, and says who got no mark", async () => {
    const path = 'test/fixtures/rosters/canvas-with-assignment.csv';
    const { league, asOrganiser } = await newClassroom([]);
    await league.importPlayers(Buffer.from('Name,ID,Points\nOdile,00731204,7\nZoë,5,1\n'));
    const page = await asOrganiser('');
    await page.setViewportSize({ width: 390, height: 800 });
    await page.getByLabel('Download').click();
    await press(page, 'Fill in your school’s file');
    await page.locator('input[type=file]').setInputFiles(path);
    await page.getByLabel('Column', { exact: true }).fill('Student');
    await press(page, 'Fill in and save');
    await expectShown(page, '“Column” cannot be "Student", which holds the names.');
    await expectAccessible(page);

    await page.getByLabel('Column', { exact: true }).fill('Bot contest');
    const file = await downloaded(page, () => press(page, 'Fill in and save'));
    expect(file).toEqual(readFileSync(path, 'utf8').replace('ovarnell,CS 101-A,', '$&7'));
    await expectShown(page, 'Saved with 1 mark in column 6.');
    await expectShown(page, 'Line 4: Quist, Bram');
  });
});
