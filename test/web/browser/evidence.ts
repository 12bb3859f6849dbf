import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { NODE } from '../../../src/proofs/node/node-primitives.js';
import { VerifierKey } from '../../../src/proofs/checkpoint.js';
import { restore } from '../../../src/server.js';
import { describeInBrowser, downloaded, expectShown, press } from '../../support/browser.js';
import { newFolder, playledger } from '../../support/cli.js';
import { createStore, TestService } from '../../support/service.js';
import { newClassroom } from './classroom.js';
import { holdBack, IN_DOUBT } from './mishaps.js';

describeInBrowser('after a restore', () => {
  const cwd = newFolder();
  const services: TestService[] = [];
  afterAll(() => Promise.all(services.map((service) => service.remove())));

  it('raises the alarm though a repeated write is answered first, and saves what verify can judge', async () => {
    const original = new TestService();
    services.push(original);
    const { league, idOf, asOrganiser } = await newClassroom(['Ada'], {}, await original.start());
    const restored = new TestService({ PORT: new URL(original.url).port });
    services.push(restored);
    restored.store = await createStore();
    writeFileSync(join(cwd, 'backup'), await (await original.client().backup(league.slug)).text());
    await restore(restored.settings, join(cwd, 'backup'));

    const page = await asOrganiser(`players/${idOf('Ada')}`);
    await page.waitForFunction((name) => localStorage.getItem(name), `playledger:witness:${league.slug}`);
    const letCheck = await holdBack(page, /\/checkpoint$/);
    async function correct(delta: number, shown: string) {
      await page.getByLabel('Edit Ada').click();
      await press(page, 'Correct points');
      await page.getByLabel('Points to add').fill(String(delta));
      await page.getByLabel('Reason').fill('Homework');
      await press(page, 'Correct the points');
      await expectShown(page, shown);
    }
    await correct(1, 'Ada now has 101 points.');
    await correct(2, 'Ada now has 103 points.');
    const lost = await league.checkpoint();
    const { verifierKey } = await league.get();
    await original.stop();
    await correct(10, IN_DOUBT);
    await restored.start();
    await expectShown(page, 'Ada now has 110 points.');
    await page.reload();
    letCheck();

    await expectShown(page, 'Part of this league’s history is gone');
    const saved = await downloaded(page, () => press(page, 'Save what it signed before'));
    expect(JSON.parse(saved)).toEqual({ verifierKey, checkpoint: lost });
    writeFileSync(join(cwd, 'saved'), saved);
    const archive = await restored.client().league(league.slug).archive({ signed: true });
    writeFileSync(join(cwd, 'archive'), await archive.text());
    const key = ['--verifier-key', VerifierKey.parse(NODE, verifierKey)!.fingerprint];
    expect(await playledger(['verify', 'saved', ...key], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Proven: it is signed by the league's key"),
    });
    expect(await playledger(['verify', 'archive', '--receipt', 'saved', ...key], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[rolled-back]'),
    });
  }, 180_000);
});
