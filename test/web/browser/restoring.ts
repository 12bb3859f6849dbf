import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { restore } from '../../../src/server.js';
import {
  describeInBrowser,
  expectAccessible,
  expectShown,
  expectTexts,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { newFolder } from '../../support/cli.js';
import { createStore, TestService } from '../../support/service.js';
import { expectBoard, newClassroom } from './classroom.js';
import { IN_DOUBT, loseAnswers } from './mishaps.js';

/** Which of the two depends on whether the waiting write has taken a lost event's position yet. */
const ALARM = /Part of this league’s history is gone|This league’s history has been rewritten/;

// It runs on PostgreSQL when DATABASE_URL is set.
describeInBrowser('a restore under open pages', () => {
  const backup = join(newFolder(), 'backup');
  const services: TestService[] = [];
  afterAll(() => Promise.all(services.map((service) => service.remove())));

  it('alarms the board, the projector and Audit, and carries out a waiting write once', async () => {
    const original = new TestService();
    services.push(original);
    const room = await newClassroom(['Ada', 'Bo'], { public: true }, await original.start());
    const { league } = room;
    // These two last check the league before the backup, so nothing that they hold signed is lost.
    const board = await visit(room.address(), PHONE);
    const projector = await visit(room.address('projector'), { viewport: { width: 1920, height: 1080 } });
    for (const page of [board, projector])
      await page.waitForFunction((name) => localStorage.getItem(name), `playledger:witness:${league.slug}`);
    writeFileSync(backup, await (await original.client().backup(league.slug)).text());
    const restored = new TestService({ PORT: new URL(original.url).port });
    services.push(restored);
    restored.store = await createStore();
    await restore(restored.settings, backup);

    const audit = await room.asOrganiser('audit', PHONE);
    await room.correct('Bo', 30);
    await press(audit, 'Run the audit');
    await expectShown(audit, 'The history holds');

    const desk = await room.asOrganiser(`players/${room.idOf('Ada')}`, PHONE);
    const mend = await loseAnswers(desk, /corrections$/);
    await desk.getByLabel('Edit Ada').click();
    await press(desk, 'Correct points');
    await desk.getByLabel('Points to add').fill('10');
    await desk.getByLabel('Reason').fill('Homework');
    const send = desk.getByRole('button', { name: 'Correct the points' });
    await send.dblclick();
    await expectShown(desk, IN_DOUBT);
    await expectBoard(board, { Bo: 130, Ada: 110 });
    await expectTexts(projector.locator('.points'), ['130', '110']);

    // The write is cut off from the old service before that stops, so only the restored one can answer it.
    await desk.route(/corrections$/, (route) => route.abort());
    mend();
    await original.stop();
    await restored.start();
    await desk.unrouteAll();

    await expectShown(desk, 'Ada now has 110 points.');
    for (const page of [board, projector, audit, desk]) await expectShown(page, ALARM);
    await expectBoard(board, { Ada: 110, Bo: 100 });
    await expectTexts(projector.locator('.points'), ['110', '100']);
    await expectAccessible(projector);
    const corrections = await restored.client().league(league.slug).events({ type: 'PointsChanged' });
    expect(corrections.items).toMatchObject([{ data: { delta: 10 } }]);

    expect(await audit.getByText('The history holds').count()).toBe(0);
    await press(audit, 'Run the audit');
    await audit.locator('.findings.unfair').waitFor();
  }, 180_000);
});
