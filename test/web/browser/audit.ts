import { expect, it } from '@jest/globals';
import {
  describeInBrowser,
  downloaded,
  expectAccessible,
  expectShown,
  expectTexts,
  press,
} from '../../support/browser.js';
import { newClassroom } from './classroom.js';

describeInBrowser('auditing', () => {
  it('reads the history as sentences, filters it, and shows a raw event', async () => {
    const room = await newClassroom(['Ada', 'Bo']);
    const { receipt } = await room.correct('Ada', 5);
    await room.correct('Bo', 7);
    const page = await room.asAuditor('history');
    const events = page.getByRole('list', { name: 'Events' }).getByRole('listitem');
    await expectTexts(page.getByRole('navigation').getByRole('link'), ['Board', 'History', 'Audit']);

    await page.getByLabel('Kind of event').selectOption('Points changed');
    await expectTexts(events, [
      expect.stringContaining('Bo gained 7'),
      expect.stringContaining('Ada gained 5'),
    ]);
    await press(page, 'Any player');
    await press(page.getByRole('dialog'), /^Ada/);
    await page.reload();
    await expectTexts(events, [expect.stringContaining('Ada gained 5')]);

    await events.click();
    expect(JSON.parse((await events.locator('pre').textContent())!)).toMatchObject({
      type: 'PointsChanged',
      ...receipt,
    });
    await expectAccessible(page);
  });

  it('shows a notice that leads to its game, saves the report, and compares two boards', async () => {
    const { league, idOf, asAuditor } = await newClassroom(['Ada']);
    await league.takeSnapshot('week-1');
    const { id } = await league.placeBid({ kind: 'code-break', playerId: idOf('Ada'), bid: 30, debug: true });
    await league.resign(id);
    const page = await asAuditor('audit');
    await press(page, 'Run the audit');
    await expectShown(page, '30 points moved in 1 debug game of Ada');
    await expectAccessible(page);
    await page.getByLabel('From', { exact: true }).selectOption('snapshot:week-1');
    expect(await downloaded(page, () => press(page, 'Save the report'))).toContain('Ada</bdi>: −30');
    await press(page, 'Compare the boards');
    await expectShown(page, 'From rank 1 with 100 to rank 1 with 70: −30 in games');
    await expectAccessible(page);
    await page.goBack();
    await press(page, 'Game 1');
    await page.waitForURL(`**/games/${id}`);
  });

  it('keeps a correction’s note from other players, unless told otherwise', async () => {
    const { idOf, asOrganiser, asPlayer } = await newClassroom(['Ada', 'Bo']);
    const page = await asOrganiser(`players/${idOf('Ada')}`);
    await page.getByLabel('Edit Ada').click();
    await press(page, 'Correct points');
    await expectShown(page, 'It will be read by Ada, organisers and auditors.');
    await page.getByLabel('Points to add').fill('-5');
    await page.getByLabel('Reason').fill('Detention');
    await press(page, 'Correct the points');
    await expectShown(page, 'Note: "Detention" By the admin.');
    await expectShown(await asPlayer('Bo', `players/${idOf('Ada')}`), 'leaving 95. By the admin.');
  });

  it('runs an audit, checks receipts and downloads the archive', async () => {
    const room = await newClassroom(['Ada']);
    const { receipt } = await room.correct('Ada', 5);
    const page = await room.asAuditor('audit');

    async function audit(receipts: string) {
      await page.getByLabel('Receipts to check').fill(receipts);
      await press(page, 'Run the audit');
    }
    await audit(JSON.stringify(receipt));
    await expectShown(page, 'agrees with your receipt');
    await expectAccessible(page);
    await page.getByLabel('Receipts to check').fill(`${receipt.position}:${'0'.repeat(64)}`);
    await page.getByText('Every point is accounted for').waitFor({ state: 'detached' });
    await press(page, 'Run the audit');
    await expectShown(page, 'The audit found 1 problem');
    await press(page, `Event ${receipt.position}`);
    await expectTexts(page.getByRole('list', { name: 'Events' }).getByRole('listitem').first(), [
      expect.stringContaining('Ada gained 5'),
    ]);

    await page.goBack();
    await expectShown(page, 'The audit found 1 problem');
    await audit('3:cut-off');
    await expectShown(page, 'is not a receipt');
    expect(await downloaded(page, () => press(page, 'Download the archive'))).toBe(
      await (await room.league.archive()).text(),
    );
  });
});
