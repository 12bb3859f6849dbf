import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { launch, newFolder, playledger, textOf, through } from '../support/cli.js';
import { createStore, type TestStore, useService } from '../support/service.js';

const service = useService();
let other: TestStore;
beforeAll(async () => void (other = await createStore()));
afterAll(() => other.remove());

const leagueFlags = (...leagues) => leagues.flatMap(({ slug }) => ['--league', slug]);
const backUp = (output: string, ...leagues) =>
  playledger(['backup', '--output', output, ...through(service), ...leagueFlags(...leagues)]);

async function leagueWithAda(change?: string) {
  const league = await service.newLeague();
  await league.addPlayer('Ada');
  if (change) await service.sql(`${change} WHERE league_id = $1`, [await service.leagueId(league)]);
  return league;
}

describe('restore', () => {
  it('says that the erased come back, and lists the keys that are in force', async () => {
    const [league, keyless] = [await service.newLeague(), await service.newLeague()];
    const ada = await league.addPlayer('Ada');
    const hers = await league.issueKey({ role: 'player', playerId: ada.id });
    await league.revokeKey((await league.issueKey({ role: 'auditor' })).id);
    const leaked = await league.issueKey({ role: 'organiser', label: 'Staff room' });
    const file = join(newFolder(), 'leagues.backup');
    await backUp(file, league, keyless);
    await league.revokeKey(leaked.id);

    const { status, stderr } = await playledger(['restore', file], { env: other.env });
    expect(status).toBe(0);
    expect(stderr.split('\n')).toEqual([
      `Keys in force in ${league.slug}:`,
      `  ${leaked.id}  organiser  "Staff room"`,
      `  ${hers.id}  player  Ada`,
      `Keys in force in ${keyless.slug}: none`,
      'A restore brings back whoever was erased since the backup was made. Erase them again.',
      'Keys and join codes that were revoked since then work again. Revoke them again.',
      '',
    ]);
  });
});

describe('backup', () => {
  it('warns of a snapshot of a wrong view, which restore takes only when told to', async () => {
    const [sound, left] = [await leagueWithAda(), await leagueWithAda()];
    const spoilt = await leagueWithAda('UPDATE players SET points = 999');
    await spoilt.takeSnapshot({ label: 'wrong' });
    await spoilt.rebuild();
    const file = join(newFolder(), 'leagues.backup');
    const saved = await backUp(file, sound, left, spoilt);
    expect(saved.status).toBe(0);
    expect(saved.stderr).toContain(`restore will need --accept-problems for ${spoilt.slug}.`);

    const refused = await playledger(['restore', file], { env: other.env });
    expect(refused).toMatchObject({ status: 1, stdout: '' });
    expect(refused.stderr).toMatch(/rules:\n {2}Position 3: .*\n--accept-problems .*\n--league .*\n$/);

    const taken = await playledger(['restore', file, '--accept-problems', ...leagueFlags(sound, spoilt)], {
      env: other.env,
    });
    expect(taken).toMatchObject({ status: 0, stderr: expect.stringContaining('[wrong-snapshot]') });
    expect(taken.stdout.match(/(?<=^Restored )\S+/gm)).toEqual([sound.slug, spoilt.slug]);
  });

  it('fails for a damaged league, and replaces an older file only if some league can be restored', async () => {
    const [sound, damaged] = [await leagueWithAda(), await leagueWithAda(`UPDATE texts SET text = 'Eve'`)];
    const folder = newFolder();
    const file = join(folder, 'leagues.backup');
    writeFileSync(file, 'older');
    for (const output of [file, '-']) {
      const run = await backUp(output, damaged);
      expect(run).toMatchObject({
        status: 1,
        stdout: '',
        stderr: expect.stringContaining('No backup was made'),
      });
    }
    expect([readdirSync(folder), textOf(file)]).toEqual([['leagues.backup'], 'older']);

    const partly = await backUp(file, sound, damaged);
    expect(partly).toMatchObject({ status: 1, stderr: expect.stringContaining(`${damaged.slug} cannot be`) });
    expect(partly.stdout.match(/(?<=^Backed up )\S+/gm)).toEqual([sound.slug]);
    expect(textOf(file)).toContain((await backUp('-', sound)).stdout);
  });

  it("is refused to an organiser's key", async () => {
    const league = await leagueWithAda();
    const { key } = await league.issueKey({ role: 'organiser' });
    const run = await playledger(['backup', '--output', '-', ...through(service, league, key)]);
    expect(run).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('admin key') });
  });
});

it.each([
  ['restore', 'SIGINT'],
  ['verify', 'SIGKILL'],
] as const)('%s leaves no copy of a pipe after %s', async (command, signal) => {
  const [TMPDIR, path] = [newFolder(), join(newFolder(), 'pipe')];
  spawnSync('mkfifo', [path]);
  const run = launch([command, path], { env: { ...other.env, TMPDIR } });
  const pipe = await open(path, 'w');
  // More than a pipe holds, so the copying has begun once this is written.
  await pipe.writeFile('\n'.repeat(1_000_000));
  run.child.kill(signal);
  expect((await run.ended).signal).toBe(signal);
  await pipe.close();
  expect(readdirSync(TMPDIR)).toEqual([]);
});
