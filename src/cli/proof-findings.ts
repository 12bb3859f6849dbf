import { playerIdsOf } from '../domain/events.js';
import { eventSentence } from '../domain/sentences.js';
import type { ProofVerdict } from '../proofs/check-proof.js';
import type { VerifierKey } from '../proofs/checkpoint.js';
import type { ProofFile } from '../proofs/proof-files.js';
import { counted, instantText } from './wording.js';

/** Whose signature it is, as far as anybody can tell. */
export function signatureLine(key: VerifierKey, isTrusted: boolean): string {
  if (isTrusted) return `Proven: it is signed by the league's key, ${key.fingerprint}.`;
  return `Not proven: whose key signed it. The key ${key.fingerprint} came from the file itself: give the league's with --verifier-key.`;
}

/** What a sound proof of a game or an event shows, and what it leaves open. */
export function soundProofLines(
  file: ProofFile,
  { key, checkpoint, events, unchecked }: ProofVerdict,
  isTrusted: boolean,
): string[] {
  if (!key || !checkpoint) return [];
  const names = file.is === 'game' ? file.proof.names : {};
  const nameless = Object.fromEntries(
    events.flatMap(playerIdsOf).map((id) => [id, `Player ${id.slice(0, 8)}`]),
  );
  const page = { names: { ...nameless, ...names }, texts: {} };
  const what = {
    game: "a game's proof",
    event: "an event's proof",
    checkpoint: 'a checkpoint',
    receipt: 'a receipt',
    fork: 'evidence',
  }[file.is];
  const ofAGame = [
    unchecked
      ? 'Not proven: its draws, moves and results, for want of its rules.'
      : 'Proven: its draws, moves, results and payments follow the rules.',
    "Not proven: its players' names, that no event was left out, or that it was not voided later. The archive shows those.",
  ];
  return [
    `OK: ${what} of ${key.league}, in a history of ${counted(checkpoint.size, 'event')}.`,
    ...events.map((event) => `  ${event.position}  ${instantText(event.at)}  ${eventSentence(event, page)}`),
    signatureLine(key, isTrusted),
    ...(file.is === 'game' ? ofAGame : []),
    ...(file.is === 'checkpoint'
      ? [
          "Not proven: that the league still has this history. Verify today's archive with this file as --receipt.",
        ]
      : []),
  ];
}
