// npm run browsers [-- firefox webkit]: a short pass through the page in the browsers that the tests do not use.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Playledger } from '../../../dist/src/client/index.js';
import { ADMIN_KEY, Instance } from '../../faults/instance.js';
import { until } from '../../faults/waiting.js';
import * as DRIVERS from './drivers.js';

const PATIENCE = { limitMs: 60_000, pauseMs: 100 };

async function pass(browser, url, slug, folder) {
  const admin = new Playledger({ url, key: ADMIN_KEY });
  await admin.createLeague(slug);
  const league = admin.league(slug);
  const [ada, bo] = [await league.addPlayer('Ada'), await league.addPlayer('Bo')];
  const { key } = await league.issueKey({ role: 'player', playerId: ada.id });

  const sees = (text) =>
    until(
      `"${text}"`,
      async () => (await browser.evaluate('document.body.textContent')).includes(text),
      PATIENCE,
    );
  async function press(words) {
    const control = `//*[self::a or self::button or self::summary][contains(., "${words}")][not(@data-settling)]`;
    const isThere = `document.evaluate('boolean(${control})', document).booleanValue`;
    await until(`the control "${words}"`, () => browser.evaluate(isThere), PATIENCE);
    await browser.click(control);
  }

  await browser.open(`${url}/#key=${key}`);
  await press('Play');
  await press('Rock-Paper-Scissors');
  await sees('Your turn');
  await press('Paper');
  await sees('This game was fair');
  assert.equal((await league.player(ada.id)).played, 1);

  await press('Board');
  await sees('Live');
  await league.correctPoints(bo.id, { delta: 677, note: 'Homework' });
  await sees('777');

  await press('Download');
  await press('players.txt');
  const board = await (await league.exportBoard()).text();
  const isTheBoard = (name) =>
    name.endsWith('players.txt') && readFileSync(join(folder, name), 'utf8') === board;
  await until('the download', () => readdirSync(folder).some(isTheBoard), PATIENCE);
}

const scratch = mkdtempSync(join(tmpdir(), 'playledger-browsers-'));
const instance = await new Instance({ PLAYLEDGER_DATA: join(scratch, 'data') }).start();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS)) {
  const folder = mkdtempSync(join(scratch, name));
  let browser;
  try {
    browser = await DRIVERS[name](folder);
    await pass(browser, instance.url, name, folder);
    console.log(`${name}: signed in, played, saw the board change and downloaded it.`);
  } catch (error) {
    console.error(`${name}: FAILED.`, error);
    process.exitCode = 1;
  } finally {
    await browser?.close();
  }
}
await instance.stop();
rmSync(scratch, { recursive: true, force: true });
