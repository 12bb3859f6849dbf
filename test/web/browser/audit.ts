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
