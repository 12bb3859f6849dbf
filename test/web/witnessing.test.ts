import { beforeEach, describe, expect, it } from '@jest/globals';
import { NODE } from '../../src/proofs/node/node-primitives.js';
import { type LeagueClient, witness } from '../../src/client/index.js';
import { checkProof } from '../../src/proofs/check-proof.js';
import { VerifierKey } from '../../src/proofs/checkpoint.js';
import { parseProofFile } from '../../src/proofs/proof-files.js';
import { GAMES_WITHOUT_WORDS } from '../../src/domain/games/built-in/index.js';
import { commitmentOf, drawsOf } from '../../src/proofs/node/draws.js';
import { receiptsIn } from '../../web/src/audit/receipts.js';
import { useService } from '../support/service.js';

const service = useService();

describe('what a witness offers to save', () => {
  let league: LeagueClient, verifierKey: string, notes: string[];

  beforeEach(async () => {
    league = await service.newLeague();
    ({ verifierKey } = await league.get());
    notes = [];
    for (const name of ['Ada', 'Bo', 'Cy']) notes.push((await league.addPlayer(name)).receipt.checkpoint);
  });

  const answering = (note: string) => Object.assign(league, { checkpoint: () => Promise.resolve(note) });

  it('is the longest history that is gone, in whatever order they were kept', async () => {
    const [first, second, third] = notes as [string, string, string];
    expect(await witness(answering(first), verifierKey, [second, third, first])).toMatchObject({
      problem: { code: 'rolled-back' },
      signedBefore: { verifierKey, checkpoint: third },
    });
  });

  it('is never signed by the key that took the league’s place', async () => {
    const other = await service.newLeague();
    for (const name of ['Ada', 'Bo', 'Cy', 'Di']) await other.addPlayer(name);
    const anew = await other.checkpoint();
    expect(await witness(answering(anew), verifierKey, [...notes, anew])).toMatchObject({
      problem: { code: 'other-key' },
      signedBefore: { verifierKey, checkpoint: notes[2] },
    });
  });

  it('is judged by the fingerprint alone, and can be pasted as a receipt', () => {
    const checkpoint = notes[0]!;
    const { fingerprint } = VerifierKey.parse(NODE, verifierKey)!;
    const checker = { primitives: NODE, games: GAMES_WITHOUT_WORDS, commitmentOf, drawsOf };
    const saved = (note: string) => JSON.stringify({ verifierKey, checkpoint: note });
    const problemOf = (note: string, wanted: string) =>
      checkProof(parseProofFile(saved(note))!, { ...checker, verifierKey: wanted }).problem?.code;
    expect(problemOf(checkpoint, fingerprint)).toBeUndefined();
    expect(problemOf(checkpoint, '0'.repeat(32))).toBe('other-key');
    expect(problemOf(checkpoint.replace(/\n\d+\n/, '\n99\n'), fingerprint)).toBe('bad-signature');
    expect(receiptsIn(saved(checkpoint))).toEqual([{ checkpoint }]);
  });
});
