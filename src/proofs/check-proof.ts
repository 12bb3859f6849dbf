import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { Value } from '@sinclair/typebox/value';
import { shapeOf, upcast } from '../domain/events.js';
import { EVENTS, type LedgerEvent } from '../domain/rulebook.js';
import { problemOfFlaw, signerText } from './blame.js';
import { canonicalJson } from './canonical-json.js';
import { type Checkpoint, type Flaw, keyOfFile, parseCheckpoint, type VerifierKey } from './checkpoint.js';
import type { AuditProblem } from './findings.js';
import { evidenceOfFork, forkFlaw } from './forks.js';
import type { Primitives } from './primitives.js';
import type { ProofFile, ProvenEvent } from './proof-files.js';
import { isIncluded } from './tree.js';
import { checkWholeGame, type GameChecker } from './whole-game.js';

export interface Checker extends GameChecker {
  primitives: Primitives;
  /** A vkey or a fingerprint that came from somewhere other than the file. */
  verifierKey?: string;
}

export interface ProofVerdict {
  key?: VerifierKey;
  /** What the key signed, if it did. */
  checkpoint?: Checkpoint;
  events: LedgerEvent[];
  /** A game whose moves could not be judged, for want of its rules. */
  unchecked?: boolean;
  problem?: AuditProblem;
}

const SUBJECTS = {
  game: "The game's proof",
  event: "The event's proof",
  fork: 'The evidence',
  checkpoint: 'The checkpoint',
  receipt: 'The receipt',
};

function isLinked(
  { primitives }: VerifierKey,
  { previous, event: { hash, ...event } }: ProvenEvent,
): boolean {
  try {
    return (
      bytesToHex(primitives.sha256(concatBytes(hexToBytes(previous), utf8ToBytes(canonicalJson(event))))) ===
      hash
    );
  } catch {
    return false; // It has no canonical JSON: a lone surrogate, say.
  }
}

function openEvents(key: VerifierKey, note: string, proven: readonly ProvenEvent[]): Checkpoint | Flaw {
  const checkpoint = key.open(note);
  if ('code' in checkpoint) return checkpoint;
  const stray = proven.find(
    (each) => !isLinked(key, each) || !isIncluded(key.primitives, each.event, each.path, checkpoint),
  );
  return stray
    ? {
        code: 'bad-signature',
        why: `has an event at ${stray.event.position} that its checkpoint does not cover`,
      }
    : checkpoint;
}

function open(key: VerifierKey, { is, proof }: ProofFile): Checkpoint | Flaw {
  if (is === 'game') return openEvents(key, proof.checkpoint, proof.events);
  if (is === 'event') return openEvents(key, proof.checkpoint, [proof]);
  if (is === 'checkpoint') return key.open(proof.checkpoint);
  if (is === 'receipt') return 'hash' in proof ? key.openReceipt(proof) : key.open(proof.checkpoint);
  if (evidenceOfFork(key, proof)) return forkFlaw(parseCheckpoint(proof.smaller)?.size ?? 0);
  const flaw = [proof.smaller, proof.larger].map((note) => key.open(note)).find((opened) => 'code' in opened);
  return flaw ?? { code: 'bad-signature', why: 'does not show that its checkpoints contradict each other' };
}

function isKnown(event: LedgerEvent): boolean {
  const shape = EVENTS.has(event.type) ? shapeOf(event) : undefined;
  return shape !== undefined && Value.Check(shape, event.data);
}

/** Needs nothing but the file. */
export function checkProof(file: ProofFile, checker: Checker): ProofVerdict {
  const subject = SUBJECTS[file.is];
  const key = keyOfFile(
    checker.primitives,
    file.is === 'receipt' ? undefined : file.proof.verifierKey,
    checker.verifierKey,
  );
  if ('code' in key) return { events: [], problem: problemOfFlaw(subject, key) };
  const checkpoint = open(key, file);
  if ('code' in checkpoint) {
    return {
      key,
      events: [],
      problem: problemOfFlaw(subject, checkpoint, signerText(key, checker.verifierKey !== undefined)),
    };
  }
  const proven = file.is === 'game' ? file.proof.events : file.is === 'event' ? [file.proof] : [];
  const events = proven.map(({ event }) => event);
  if (!events.every(isKnown)) {
    const message = `${subject} is signed, but this playledger is too old to know its events. Upgrade it.`;
    return { key, checkpoint, events: [], problem: { code: 'too-old', message } };
  }
  if (file.is !== 'game') return { key, checkpoint, events };
  const { fault, unchecked } = checkWholeGame(events.map(upcast), checker);
  const why = `is signed, but its events do not make a whole game: ${fault ?? ''}`;
  return {
    key,
    checkpoint,
    events,
    unchecked,
    problem: fault === undefined ? undefined : problemOfFlaw(subject, { code: 'incomplete-proof', why }),
  };
}
