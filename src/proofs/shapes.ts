// The parts that proof files are made of. With these limits, nothing in a file is nested deeper than an event.
import { Type } from '@sinclair/typebox';
import { exactly, matching, whole } from '../domain/fields.js';
import { MOST_CHECKPOINT_CHARACTERS } from './checkpoint.js';

export const vkey = Type.String({ maxLength: 200 });
export const signedNote = Type.String({ maxLength: MOST_CHECKPOINT_CHARACTERS });
export const hashList = Type.Array(Type.String({ maxLength: 44 }), { maxItems: 64 });

/** A checkpoint with the key that signed it, so that a fingerprint is enough to check it. */
export const KEPT_CHECKPOINT = exactly({ verifierKey: vkey, checkpoint: signedNote });

/** A receipt, signed or not. */
export const RECEIPT = exactly({
  position: whole(1),
  hash: matching(/^[0-9a-fA-F]{64}$/),
  checkpoint: Type.Optional(signedNote),
  path: Type.Optional(hashList),
});

export const FORK_EVIDENCE = exactly({
  format: Type.Literal('playledger-fork-evidence'),
  version: Type.Literal(1),
  verifierKey: vkey,
  smaller: signedNote,
  larger: signedNote,
  /** The larger history's root at the smaller size, and the proof that it is. */
  root: Type.String(),
  hashes: hashList,
});
