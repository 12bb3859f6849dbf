import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chance } from './chance.js';
import { allFrozen, Instance, killInstances, playersFile } from './instance.js';
import { ordeal } from './ordeal.js';
import { until } from './waiting.js';
import { WEBHOOK_HOSTS } from './webhook.js';

const IMPORTED_PLAYERS = 3_000;
/** What appears in the data folder during a first start, and for how long after that to wait at most. */
const STAGES_MS = { 'postgres.new/base': 50, postgres: 1_500, 'admin.key': 0 };

async function killStarting(instance, moment) {
  const starting = instance.start().catch((error) => error);
  await moment();
  if ((await instance.stop('SIGKILL')) !== 'SIGKILL') throw await starting;
}

/** Kills a first start at each stage in turn. The start after that must serve, with the key that is in the file. */
async function firstStart(folder, root, luck) {
  const instance = new Instance({ PLAYLEDGER_DATA: folder, PLAYLEDGER_ADMIN_KEY: '' }, { root });
  for (const [file, mostMs] of Object.entries(STAGES_MS)) {
    await killStarting(instance, async () => {
      await until(`${file} to appear`, () => existsSync(join(folder, file)), { pauseMs: 1 });
      await setTimeout(luck.between(0, mostMs));
    });
  }
  await instance.start();
  const key = readFileSync(join(folder, 'admin.key'), 'utf8').trim();
  const { ok } = await instance.ask('POST', '/v1/leagues/main/audits', { key });
  if (!ok) throw new Error('After a broken first start, the audit of main fails.');
  await instance.stop();
}

function deckOf(instance, folder) {
  let imports = 0;

  async function killed({ crowd }) {
    await instance.stop('SIGKILL');
    await crowd.waitOutDowntime();
    await instance.start();
  }
  async function killedAgainInRecovery({ luck }) {
    await instance.stop('SIGKILL');
    await killStarting(instance, async () => {
      // The address that the crash left goes just before the store is opened.
      await until('the store to be opened', () => !existsSync(join(folder, 'service.json')));
      await setTimeout(luck.between(0, 1_500));
    });
    await instance.start();
  }
  async function killedInImport({ luck, crowd }) {
    const slug = `import-${++imports}`;
    const path = `/v1/leagues/${slug}`;
    const { receipt } = await instance.ask('POST', '/v1/leagues', { body: { slug } });
    const file = { body: playersFile(IMPORTED_PLAYERS), headers: { 'idempotency-key': slug } };
    let answer;
    void instance.send('POST', `${path}/imports`, file).then((given) => (answer = given));
    // The import has the store's one connection, so the crowd falls silent once it is being written.
    for (let heard; heard !== crowd.acknowledged && !answer; await setTimeout(150))
      heard = crowd.acknowledged;
    await setTimeout(luck.between(0, 600));
    await killed({ crowd });

    const players = (await instance.ask('GET', path)).head.position - receipt.position;
    if (players !== IMPORTED_PLAYERS && (players !== 0 || answer.status === 201)) {
      throw new Error(`An import of ${IMPORTED_PLAYERS} players left ${players}.`);
    }
    if (players === 0) crowd.importsUndone = (crowd.importsUndone ?? 0) + 1;
    const repeat = await instance.ask('POST', `${path}/imports`, file);
    crowd.leagues.push({ slug, path, receipts: [receipt, repeat.receipt] });
  }
  return [killedInImport, killed, killedAgainInRecovery, allFrozen([instance])];
}

/** One instance on the embedded store. */
export async function onEmbedded({ root, firstStarts, ...plan }) {
  const scratch = mkdtempSync(join(tmpdir(), 'playledger-faults-'));
  const removeScratch = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  process.on('exit', removeScratch);
  const folder = join(scratch, 'data');
  try {
    const luck = chance(plan.seed, 'first starts');
    for (let made = 0; made < firstStarts; made++) {
      rmSync(folder, { recursive: true, force: true });
      await firstStart(folder, root, luck);
    }
    const instance = await new Instance({ PLAYLEDGER_DATA: folder, ...WEBHOOK_HOSTS }, { root }).start();
    const report = await ordeal({ ...plan, instances: [instance], deck: deckOf(instance, folder) });
    if (firstStarts > 0) report.faults.killedInFirstStart = firstStarts * Object.keys(STAGES_MS).length;
    return report;
  } finally {
    await killInstances();
    removeScratch();
  }
}
