import { expect, it } from '@jest/globals';
import {
  describeInBrowser,
  eventually,
  expectHeadline,
  expectShown,
  expectTexts,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom, service } from './classroom.js';

describeInBrowser('looking back', () => {
  it('keeps the board and the moment in gains, Compare and the projector', async () => {
    const room = await newClassroom(['Ada'], { public: true });
    const cy = await room.league.addPlayer({ name: 'Cy', group: 'Red' });
    const award = (points: number) => room.league.award(cy.id, { points, ref: String(points) });
    const from = (await award(5)).receipt.position;
    await award(7);
    const page = await visit(room.address(`?group=Red&from=${from}`), {
      ...PHONE,
      timezoneId: 'America/Los_Angeles',
    });
    await expectHeadline(page, `Gains after event ${from}`);
    await expectBoard(page, { Cy: 7 });
    await page.getByRole('slider').fill(String(from - 1));
    await expectShown(page, 'the gains have not begun to count');
    await press(page, 'Back to now');
    await expectBoard(page, { Cy: 7 });

    await press(page, 'Compare two boards');
    await expectTexts(page.getByLabel('From', { exact: true }).locator(':checked'), [`Event ${from}`]);
    await award(1);
    await expectTexts(page.getByRole('list', { name: 'Changes' }).locator('.delta'), ['+8']);
    await page.goto(room.address('changes?from=2020-12-30'));
    expect(await page.getByLabel('From: the day').inputValue()).toBe('2020-12-30');

    await page.goto(room.address(`?at=${from}`));
    await press(page, 'Projector');
    await expectTexts(page.locator('.projector .points'), ['105', '100']);
    await press(page, 'Leave the projector view');
    await expectBoard(page, { Cy: 105, Ada: 100 });
  });

  it('keeps a found player marked over a page turn, and pages History both ways after a reload', async () => {
    const room = await newClassroom([], { public: true });
    const names = Array.from({ length: 80 }, (_, index) => `Player ${index + 1}`);
    await room.league.importPlayers(Buffer.from(names.join('\n')), { columns: 'none' });
    const page = await visit(room.address(`?around=${(await room.league.playerNamed('Player 45'))!.id}`));
    const marked = page.locator('.marked .name');
    await press(page, 'Next');
    await expectTexts(marked, []);
    await press(page, 'Previous');
    await expectTexts(marked, ['Player 45']);

    const events = page.getByRole('list', { name: 'Events' }).getByRole('listitem');
    const expectFirst = (name: string) =>
      eventually(async () => expect(await events.first().innerText()).toContain(`${name} `));
    await page.goto(room.address('history'));
    await press(page, 'Next');
    await expectFirst('Player 55');
    await press(page, 'Next');
    await expectFirst('Player 30');
    await page.reload();
    await press(page, 'Previous');
    await expectFirst('Player 55');
    await press(page, 'Previous');
    await expectFirst('Player 80');
    expect(await page.getByRole('button', { name: 'Previous' }).isDisabled()).toBe(true);
  });

  it('takes a game’s proof as a receipt', async () => {
    const { league, idOf, asAuditor } = await newClassroom(['Ada']);
    const { id } = await league.resign(
      (await league.placeBid({ kind: 'code-break', playerId: idOf('Ada'), bid: 1 })).id,
    );
    const page = await asAuditor('audit');
    await page.getByLabel('Receipts to check').fill(JSON.stringify(await league.gameProof(id), undefined, 2));
    await press(page, 'Run the audit');
    await expectShown(page, 'agrees with your receipt');
  });

  it('keeps a frame’s board through an outage, and says in words why there is none', async () => {
    const { league, correct } = await newClassroom(['Ada'], { public: true });
    const url = `${service.url}/v1/leagues/${league.slug}/embed`;
    const page = await visit(`${url}?board=unknown`);
    await expectShown(page, 'This league has no such board.');
    await page.clock.install();
    await page.goto(url);
    const refresh = () => page.clock.fastForward(15_000);
    await page.route(url, (route) => route.abort(), { times: 1 });
    await Promise.all([page.waitForEvent('requestfailed'), refresh()]);
    await expectShown(page, '100');
    await correct('Ada', 5);
    await refresh();
    await expectShown(page, '105');
    await league.configure({ public: false });
    await refresh();
    await expectShown(page, 'This board is not public, or does not exist.');
  });
});
