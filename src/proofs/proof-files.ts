// The files that prove part of a history: how they are written, and how they are told apart and read.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { EVENT_ENVELOPE } from '../domain/event.js';
import { exactly, hex32, isObject } from '../domain/fields.js';
import { LIMITS } from '../domain/limits.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { parseCheckpoint } from './checkpoint.js';
import type { HeldReceipt } from './findings.js';
import type { ForkEvidence } from './forks.js';
import { fromBase64, toBase64 } from './primitives.js';
import { FORK_EVIDENCE, hashList, KEPT_CHECKPOINT, RECEIPT, signedNote, vkey } from './shapes.js';

/** The proof of the longest game that the rules allow is smaller. */
export const MOST_PROOF_BYTES = 64 * 2 ** 20;
const DEEPEST_NESTING = 64;

const TLOG_PROOF = 'c2sp.org/tlog-proof@v1';
const EVENT_PROOF =
  /^c2sp\.org\/tlog-proof@v1\nextra (\S+)\nindex (0|[1-9]\d{0,14})\n((?:\S{44}\n){0,64})\n([^]*)$/;

const linked = { previous: hex32, event: Type.Unsafe<LedgerEvent>(EVENT_ENVELOPE) };
const EXTRA = exactly({ ...linked, verifierKey: Type.Optional(vkey) });
const PROVEN_EVENT = exactly({ ...linked, path: hashList });

const GAME_PROOF = exactly({
  format: Type.Literal('playledger-game-proof'),
  version: Type.Literal(1),
  verifierKey: vkey,
  checkpoint: signedNote,
  events: Type.Array(PROVEN_EVENT, { minItems: 1, maxItems: 3 * LIMITS.movesInAGame }),
  names: Type.Record(Type.String(), Type.String({ maxLength: 2 * LIMITS.nameCharacters })),
});

export type ProvenEvent = Static<typeof PROVEN_EVENT>;
export type GameProof = Static<typeof GAME_PROOF>;

export interface EventProof extends ProvenEvent {
  verifierKey?: string;
  checkpoint: string;
}

export type ProofFile =
  | { is: 'game'; proof: GameProof }
  | { is: 'event'; proof: EventProof }
  | { is: 'fork'; proof: ForkEvidence }
  | { is: 'checkpoint'; proof: Static<typeof KEPT_CHECKPOINT> }
  | { is: 'receipt'; proof: HeldReceipt };

export function eventProofText({ previous, event, verifierKey, path, checkpoint }: EventProof): string {
  const extra = toBase64(utf8ToBytes(JSON.stringify({ previous, event, verifierKey })));
  return [TLOG_PROOF, `extra ${extra}`, `index ${event.position - 1}`, ...path, '', checkpoint].join('\n');
}

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth < DEEPEST_NESTING && Object.values(value).every((inner) => isShallow(inner, depth + 1));
}

function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isShallow(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

// The page's policy forbids the code that TypeBox's compiler would make.
const isA = <Shape extends TSchema>(shape: Shape, value: unknown): value is Static<Shape> =>
  Value.Check(shape, value);

function parseEventProof(text: string): ProofFile | undefined {
  const [, base64 = '', index, path = '', checkpoint = ''] = EVENT_PROOF.exec(text) ?? [];
  const extra = parseJson(new TextDecoder().decode(fromBase64(base64)));
  if (!isA(EXTRA, extra) || extra.event.position !== Number(index) + 1) return undefined;
  return { is: 'event', proof: { ...extra, path: path.split('\n').slice(0, -1), checkpoint } };
}

/** Nothing, if it is none of them. It takes what editors and mail do to a file, and a write's whole answer. */
export function parseProofFile(given: string): ProofFile | undefined {
  if (given.length > MOST_PROOF_BYTES) return undefined;
  const text = `${given.replaceAll('\r\n', '\n').trim()}\n`;
  if (text.startsWith(TLOG_PROOF)) return parseEventProof(text);
  if (parseCheckpoint(text)) return { is: 'receipt', proof: { checkpoint: text } };
  const value = parseJson(text);
  if (isA(GAME_PROOF, value)) return { is: 'game', proof: value };
  if (isA(FORK_EVIDENCE, value)) return { is: 'fork', proof: value };
  if (isA(KEPT_CHECKPOINT, value)) return { is: 'checkpoint', proof: value };
  const receipt = isObject(value) ? (value.receipt ?? value) : undefined;
  return isA(RECEIPT, receipt) ? { is: 'receipt', proof: receipt } : undefined;
}
