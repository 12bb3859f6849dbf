import { expect, it } from '@jest/globals';
import { NODE } from '../../../src/proofs/node/node-primitives.js';
import { Signer } from '../../../src/proofs/node/signer.js';
import {
  describeInBrowser,
  downloaded,
  expectAccessible,
  expectShown,
  expectTexts,
  INSECURE_HOST,
  press,
  visit,
} from '../../support/browser.js';
import { playledger } from '../../support/cli.js';
import { NO_HASH } from '../../support/outside-checker.js';
import { newClassroom, service } from './classroom.js';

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
      hash: receipt.hash,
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
    await page.getByLabel('Table', { exact: true }).selectOption('points');
    expect(await downloaded(page, () => press(page, 'Download the table'))).toContain('"Ada","game",-30,70,');
    await press(page, 'Compare the boards');
    await expectShown(page, 'From rank 1 with 100 to rank 1 with 70: −30 in games');
    await expectAccessible(page);
    await page.goBack();
    await press(page, 'Game 1');
    await page.waitForURL(`**/games/${id}`);
  });

  it('shows the board without a notice’s games, which only an organiser can go on to void', async () => {
    const { league, idOf, asAuditor, asOrganiser } = await newClassroom(['Ada', 'Bo']);
    const bid = { kind: 'code-break', playerId: idOf('Ada'), bid: 30, debug: true };
    for (let game = 0; game < 2; game++) await league.resign((await league.placeBid(bid)).id);
    const preview = async (page) => {
      await press(page, 'Run the audit');
      await press(page, 'The board without these games');
      await expectTexts(page.getByRole('dialog').getByRole('row', { name: /Ada/ }), [
        expect.stringMatching(/1\s*Ada now rank 2\s*100\s*\+60/),
      ]);
      return page;
    };
    const auditor = await preview(await asAuditor('audit'));
    expect(await auditor.getByRole('button', { name: /^Void/ }).count()).toBe(0);
    const page = await preview(await asOrganiser('audit'));
    await expectAccessible(page);
    await press(page, 'Void 2 games…');
    await page.getByLabel('Reason').fill('Only a trial');
    await press(page, 'Void 2 games');
    await expectShown(page, 'Voided 2 games.');
    expect((await league.player(idOf('Ada'))).points).toBe(100);
    await press(page, 'The board without these games');
    await expectShown(page, '2 games cannot be voided. For example: This game is already voided.');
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

  it('lets a player save a game’s proof and check it, with no crypto.subtle', async () => {
    const { league, idOf, linkOf, address } = await newClassroom(['Ada']);
    const { id } = await league.throwHand(
      (await league.placeBid({ kind: 'rock-paper-scissors', playerId: idOf('Ada'), bid: 5 })).id,
      'rock',
    );
    const insecure = (url: string) => url.replace('127.0.0.1', INSECURE_HOST);
    const page = await visit(insecure(await linkOf('Ada')));
    await page.getByLabel(/^Signed in as/).waitFor();
    await page.goto(insecure(address(`games/${id}`)));
    const proof = await downloaded(page, () => press(page, 'Save the proof'));
    await press(page, 'Audit');
    const drop = (text: string) =>
      page
        .locator('input[type=file]')
        .setInputFiles({ name: 'proof', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await drop(proof);
    await expectShown(page, 'today’s history still holds it. The game follows the rules.');
    await expectAccessible(page);
    await drop(proof.replace('"bid":5', '"bid":50'));
    await expectShown(page, 'This points at whoever brought it.');
  });

  it('says so when the league signs another history, and gives the evidence', async () => {
    const room = await newClassroom(['Ada']);
    const page = await room.asPlayer('Ada');
    const name = `playledger:witness:${room.league.slug}`;
    await page.waitForFunction((stored) => localStorage.getItem(stored), name);
    const { verifierKey } = await room.league.get();
    const [{ secret }] = await service.sql('SELECT secret FROM signing_keys WHERE league_id = $1', [
      await service.leagueId(room.league),
    ]);
    const checkpoint = new Signer(secret).checkpoint(verifierKey.split('+')[0]!, 2, NODE.leaf(NO_HASH));
    await page.evaluate(
      ([stored, kept]) => localStorage.setItem(stored!, kept!),
      [name, JSON.stringify({ verifierKey, checkpoint })],
    );
    await page.reload();
    await expectShown(page, 'This league’s history has been rewritten');
    await expectAccessible(page);
    const input = await downloaded(page, () => press(page, 'Save the evidence'));
    expect(await playledger(['verify', '-'], { input })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[forked]'),
    });
    await press(page, 'Dismiss');
    await press(page, 'Accept');
    await page.getByText('has been rewritten').waitFor({ state: 'detached' });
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
