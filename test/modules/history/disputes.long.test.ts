import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { commitmentOf, drawsOf } from '../../../src/proofs/node/draws.js';
import { NODE } from '../../../src/proofs/node/node-primitives.js';
import { Playledger } from '../../../src/client/index.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { checkProof } from '../../../src/proofs/check-proof.js';
import { parseCheckpoint, VerifierKey } from '../../../src/proofs/checkpoint.js';
import { type EventProof, parseProofFile } from '../../../src/proofs/proof-files.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { restore } from '../../../src/server.js';
import { addPlayers } from '../../support/league-steps.js';
import { fileWith, ndjson, rehash } from '../../support/forgery.js';
import { findProgram } from '../../support/programs.js';
import { newFolder, playledger, ROOT, through } from '../../support/cli.js';
import { NO_HASH, recordsOf } from '../../support/outside-checker.js';
import { RandomHistory } from '../../support/random-history.js';
import { ADMIN_KEY, createStore, TestService, useService } from '../../support/service.js';

const service = useService();
const CHECKER = { primitives: NODE, games: BUILT_IN_GAMES, commitmentOf, drawsOf };
const textOf = async (download: Promise<Response>) => (await download).text();
const problemOf = (proof: object) =>
  checkProof(parseProofFile(JSON.stringify(proof))!, CHECKER).problem?.code;

async function played(league, playerId: string, bid = 25) {
  service.seedSource.nextSecrets('scissors');
  return league.throwHand((await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid })).id, 'rock');
}

describe('an organiser who restores an old backup and plays on', () => {
  const cwd = newFolder();
  const run = (...args: string[]) => playledger(args, { cwd });
  const save = (name: string, content) =>
    writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
  const restored = new TestService();
  let league, rewritten, win, key: string[], rolledBack;

  beforeAll(async () => {
    league = await service.newLeague();
    const [ada] = await addPlayers(league, 'Ada');
    save('backup', await textOf(service.client().backup(league.slug)));
    win = await played(league, ada);
    save('receipt', win.receipt);
    save('honest', await textOf(league.archive({ signed: true })));
    key = ['--verifier-key', VerifierKey.parse(NODE, (await league.get()).verifierKey)!.fingerprint];
    expect(
      await run('watch', '--state', 'state', '--once', ...key, ...through(service, league)),
    ).toMatchObject({ status: 0 });

    restored.store = await createStore();
    await restore(restored.settings, join(cwd, 'backup'));
    rewritten = (await restored.start()).client().league(league.slug);
    save('short', await textOf(rewritten.archive({ signed: true })));
    rolledBack = await run('watch', '--state', 'state', '--once', ...through(restored, league));
    for (let n = 0; n < 9; n++) await rewritten.correctPoints(ada, { delta: -1, note: 'Late' });
    save('rewritten', await textOf(rewritten.archive({ signed: true })));
  });
  afterAll(() => restored.remove());

  const failure = (pattern: RegExp) => ({ status: 1, stdout: expect.stringMatching(pattern) });

  it('is named by the true receipt, with evidence that needs nothing else', async () => {
    expect(await run('verify', 'honest', '--receipt', 'receipt', ...key)).toMatchObject({ status: 0 });
    expect(
      await run('verify', 'rewritten', '--receipt', 'receipt', '--evidence', 'evidence', ...key),
    ).toMatchObject(failure(/points at the operator. \[forked\]/));
    expect(await run('verify', 'evidence')).toMatchObject(
      failure(/points at the holder of the key .* \[forked\]/),
    );
    expect(await run('verify', 'short', '--receipt', 'receipt', ...key)).toMatchObject(
      failure(/\[rolled-back\]/),
    );
    expect(await rewritten.audit([win.receipt])).toMatchObject({
      problems: [{ code: 'forked' }],
      evidence: { smaller: win.receipt.checkpoint },
    });
  });

  it('is not named by an invented receipt', async () => {
    save('invented', { ...win.receipt, hash: NO_HASH });
    expect(await run('verify', 'honest', '--receipt', 'invented', ...key)).toMatchObject(
      failure(/whoever brought it. \[bad-signature\]/),
    );
  });

  it('is not named by a copy of the archive that was added to, signed or not', async () => {
    const [header, ...records] = recordsOf(readFileSync(join(cwd, 'rewritten'), 'utf8'));
    const { checkpoint } = recordsOf(readFileSync(join(cwd, 'short'), 'utf8'))[0];
    const { verifierKey, checkpoint: own, ...unsigned } = header;
    const headers = [
      { ...header, checkpoint },
      { ...unsigned, version: 1 },
    ];
    expect([verifierKey, own]).not.toContain(undefined);
    for (const forged of headers) {
      save('padded', ndjson([forged, ...records]));
      expect(await run('verify', 'padded', ...key)).toMatchObject(
        failure(/whoever brought it. \[bad-signature\]/),
      );
    }
  });

  it('is not named by a copy whose last event was changed, with its hash or without', async () => {
    const [header, ...records] = recordsOf(readFileSync(join(cwd, 'rewritten'), 'utf8'));
    const events = records.flatMap(({ event }) => event ?? []);
    for (const event of events) if (event.commandEnd === events.length) event.at = '2099-01-01T00:00:00.000Z';
    save('redated', ndjson([header, ...records]));
    expect(await run('verify', 'redated', ...key)).toMatchObject(failure(/\[broken-chain\]/));

    rehash({ header, events });
    save('redated', ndjson([header, ...records]));
    expect(await run('verify', 'redated', ...key)).toMatchObject(failure(/\[bad-signature\]/));
  });

  it('stops follow, and watch, which keeps the evidence', async () => {
    const { position: after, hash } = win.receipt;
    await expect(rewritten.follow({ after, hash }).next()).rejects.toMatchObject({ code: 'history-changed' });
    await expect(rewritten.events({ after: 999, hash })).rejects.toMatchObject({ code: 'history-changed' });
    expect((await league.events({ after, hash })).items).toEqual([]);
    expect(rolledBack).toMatchObject(failure(/\[rolled-back\]/));
    expect(await run('watch', '--state', 'state', '--once', ...through(restored, league))).toMatchObject(
      failure(/\[forked\]/),
    );
    expect(await run('verify', 'state.evidence.json', ...key)).toMatchObject(
      failure(/the operator. \[forked\]/),
    );
  });

  it('stops a follow that only reconnects', async () => {
    const moving = await new TestService({}, service.clock).start(await createStore());
    await moving.stop();
    await restore(moving.settings, join(cwd, 'backup'));
    const there = (await moving.start()).client().league(league.slug);
    await addPlayers(there, 'Bo');
    const client = new Playledger({
      url: moving.url,
      key: ADMIN_KEY,
      relocate: async () => ({ url: restored.url }),
    });
    const events = client.league(league.slug).follow({ after: 2 });
    expect((await events.next()).value).toMatchObject({ type: 'PlayerAdded' });
    await moving.remove();
    await expect(events.next()).rejects.toMatchObject({ code: 'history-changed' });
  });
});

describe('proofs', () => {
  it('hold for every game of a seeded history, whatever was erased', async () => {
    const league = await service.newLeague();
    await new RandomHistory(league, 15, { seedSource: service.seedSource, clock: service.clock }).play(140);
    const { items } = await league.games({ limit: 1000 });
    expect(new Set(items.map(({ status }) => status)).size).toBeGreaterThan(2);
    for (const { id, deadline } of items)
      expect(problemOf(await league.gameProof(id))).toBe(deadline ? 'incomplete-proof' : undefined);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('of a game miss any event that is left out, and no damaged file crashes the checker', async () => {
    const league = await service.newLeague();
    const { id, receipt } = await played(league, (await addPlayers(league, 'Ada'))[0]);
    const proof = await league.gameProof(id);
    for (const [at] of proof.events.entries())
      expect(problemOf({ ...proof, events: proof.events.toSpliced(at, 1) })).toBe('incomplete-proof');
    const files = [
      JSON.stringify(proof),
      await league.eventProof(4),
      JSON.stringify(receipt),
      receipt.checkpoint,
    ];
    const { verifierKey } = proof;
    for (const input of files) {
      const { status, stdout } = await playledger(['verify', '-', '--verifier-key', verifierKey], { input });
      expect({ status, stdout }).toEqual({
        status: 0,
        stdout: expect.stringContaining("signed by the league's key"),
      });
    }
    const junk = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom('null', '[]', '{}', '1e999', '\\ud800', '\n'),
    );
    const property = fc.property(
      fc.constantFrom(...files),
      fc.nat(),
      fc.nat(8),
      junk,
      (text, place, length, put) => {
        const at = place % text.length;
        const file = parseProofFile(text.slice(0, at) + put + text.slice(at + length));
        const verdict = file && checkProof(file, { ...CHECKER, verifierKey });
        if (verdict && !verdict.problem)
          expect(proof.events.map(({ event }) => event)).toEqual(expect.arrayContaining(verdict.events));
      },
    );
    fc.assert(property, { seed: 15, numRuns: 2_000 });
  });

  it('are checked by a client that has the key', async () => {
    const [league, other] = [await service.newLeague(), await service.newLeague()];
    const { verifierKey } = await league.get();
    const { fingerprint } = VerifierKey.parse(NODE, verifierKey)!;
    const holding = (slug: string, key: string) => service.client().league(slug, { verifierKey: key });
    expect(await holding(league.slug, fingerprint).addPlayer('Ada')).toMatchObject({ name: 'Ada' });
    for (const key of [verifierKey, fingerprint])
      await expect(holding(other.slug, key).configure({})).rejects.toMatchObject({ code: 'other-key' });
    const { slug, players, head, ...settings } = await league.get();
    expect(await league.configure(settings)).toMatchObject({ slug, players, head });
  });

  it('come to a league that has no key or tree, with one key for two instances', async () => {
    const league = await service.newLeague();
    await league.importPlayers(
      Buffer.from(Array.from({ length: 9_000 }, (_, n) => `Pupil ${n}\n0 0 0 0 1\n`).join('')),
    );
    const [, size, root] = (await league.checkpoint()).split('\n');
    for (const table of ['signing_keys', 'tree_nodes'])
      await service.sql(`DELETE FROM ${table} WHERE league_id = $1`, [await service.leagueId(league)]);
    await service.restart();
    const instances = [service, await service.anotherInstance()].map((instance) =>
      instance.client().league(league.slug),
    );
    const [first, second] = await Promise.all(instances.map((instance) => instance.configure({})));
    expect(first!.receipt).toEqual(second!.receipt);
    expect(first!.receipt.checkpoint.split('\n').slice(1, 3)).toEqual([size, root]);
  });

  it('rest on a stored tree that an audit checks and a rebuild mends', async () => {
    const league = await service.newLeague();
    await addPlayers(league, ...Array.from({ length: 70 }, (_, n) => `Pupil ${n}`));
    await service.sql('UPDATE tree_nodes SET hash = sha256(hash) WHERE league_id = $1', [
      await service.leagueId(league),
    ]);
    expect((await league.audit()).problems).toMatchObject([{ code: 'wrong-view' }]);
    await league.rebuild();
    expect((await league.audit([(await league.addPlayer('Ada')).receipt])).problems).toEqual([]);
  });

  it('reach a player in an archive that withholds private notes, but cannot withhold a name', async () => {
    const league = await service.newLeague();
    const [ada, bo] = await addPlayers(league, 'Ada', 'Bo');
    const player = await service.as(league, 'player', bo);
    expect(await textOf(player.archive())).toBe(await textOf(league.archive()));
    await league.correctPoints(ada, { delta: 1, note: 'Detention', private: true });
    const archive = await textOf(player.archive());
    expect(archive).not.toContain('Detention');
    expect((await verifyArchive(fileWith(archive))).report).toMatchObject({ ok: true, withheldNotes: 1 });
    const nameless = recordsOf(archive).map((record) =>
      record.text === 'Ada' ? { record: 'withheld', digest: record.digest } : record,
    );
    expect((await verifyArchive(fileWith(ndjson(nameless)))).report.problems).toMatchObject([
      { code: 'missing-text' },
    ]);
  });
});

const GO_LIBRARIES = '/usr/share/gocode';
const hasGo = process.env.CI || (findProgram('go') && existsSync(`${GO_LIBRARIES}/src/golang.org/x/mod`));

(hasGo ? it : it.skip)("Go's sumdb accepts our checkpoints, paths and consistency proofs", async () => {
  const league = await service.newLeague();
  const { verifierKey: key } = await league.get();
  const receipts = [];
  for (let round = 1; round <= 14; round++)
    receipts.push(
      ...(await Promise.all(
        Array.from({ length: round }, async (_, n) => (await league.addPlayer(`${round} ${n}`)).receipt),
      )),
    );
  const cases: object[] = receipts.map((receipt) => ({ key, ...receipt }));
  const notes = [...new Set(receipts.map(({ checkpoint }) => checkpoint))]
    .map((note) => parseCheckpoint(note)!)
    .sort((a, b) => a.size - b.size);
  for (const [at, newer] of notes.entries()) {
    for (const older of notes.slice(Math.max(0, at - 6), at).concat(notes[0]!))
      cases.push({
        key,
        checkpoint: newer.note,
        older: older.note,
        ...(await league.consistency(older.size, newer.size)),
      });
  }
  const { proof } = parseProofFile(await league.eventProof(37)) as { proof: EventProof };
  cases.push({ key, ...proof, ...proof.event }, { key, ...receipts[0], hash: NO_HASH });

  const env = { ...process.env, GO111MODULE: 'off', GOPATH: GO_LIBRARIES, GOFLAGS: '' };
  const verdicts = execFileSync('go', ['run', join(ROOT, 'test/proofs/outside.go')], {
    env,
    input: JSON.stringify(cases),
    encoding: 'utf8',
  });
  expect(verdicts).toBe(`${'true\n'.repeat(cases.length - 1)}false\n`);
});
