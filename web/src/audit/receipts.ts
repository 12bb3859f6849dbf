import type { HeldReceipt, Receipt } from '../../../src/client/index.js';
import { parseProofFile } from '../../../src/proofs/proof-files.js';

/** `12:HASH`, or a receipt's JSON with its fields in either order. */
const RECEIPT = new RegExp(
  [
    String.raw`(?<![\w-])(\d+):([0-9a-f]{64})\b`,
    String.raw`"position"\s*:\s*(\d+)\s*,\s*"hash"\s*:\s*"([0-9a-f]{64})"`,
    String.raw`"hash"\s*:\s*"([0-9a-f]{64})"\s*,\s*"position"\s*:\s*(\d+)`,
  ].join('|'),
  'gi',
);

export function receiptText({ position, hash }: Receipt): string {
  return `${position}:${hash}`;
}

/** A game's or an event's proof counts for its checkpoint. */
function receiptOf(text: string): HeldReceipt | undefined {
  const file = parseProofFile(text);
  if (!file || file.is === 'fork') return undefined;
  return file.is === 'receipt' ? file.proof : { checkpoint: file.proof.checkpoint };
}

/** A damaged receipt is an error: skipping it would let the audit seem to confirm it. */
export function receiptsIn(text: string): HeldReceipt[] {
  const whole = receiptOf(text);
  if (whole) return [whole];
  const signed: HeldReceipt[] = [];
  const others = text.split('\n').filter((line) => {
    const receipt = line.includes('"checkpoint"') ? receiptOf(line) : undefined;
    return !receipt || !signed.push(receipt);
  });
  return [...signed, ...unsignedIn(others.join('\n'))];
}

function unsignedIn(text: string): Receipt[] {
  const rest = text.replace(RECEIPT, '').replace(/"receipts?"/g, '');
  const stray = /[^\s,:{}[\]]+/.exec(rest)?.[0];
  if (stray) {
    throw new Error(
      `“${stray.slice(0, 80)}” is not a receipt. One is a position, a colon and 64 hex digits, or the JSON {"position": …, "hash": …}.`,
    );
  }
  return Array.from(text.matchAll(RECEIPT), (match) => ({
    position: Number(match[1] ?? match[3] ?? match[6]),
    hash: (match[2] ?? match[4] ?? match[5] ?? '').toLowerCase(),
  }));
}
