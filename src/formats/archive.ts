import { type Static, type TObject, type TSchema, Type } from '@sinclair/typebox';
import { signedNote, vkey } from '../proofs/shapes.js';
import { exactly, hex32, isObject, jsonObject, matching, oneOf, uuid, whole } from '../rules/fields.js';
import { SLUG_PATTERN } from '../rules/limits.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import { fits } from './check.js';

/** The latest. A file has the oldest version that can hold it. */
export const ARCHIVE_VERSION = 2;
export const FORMATS = ['playledger-archive', 'playledger-backup'] as const;

const text = Type.String();
const hex16 = matching(/^[0-9a-f]{32}$/);

const RECORD_SHAPES = {
  header: {
    format: oneOf(FORMATS),
    version: whole(1),
    league: matching(SLUG_PATTERN),
    head: exactly({ position: whole(1), hash: hex32 }),
    verifierKey: Type.Optional(vkey),
    checkpoint: Type.Optional(signedNote),
  },
  // The replay checks each event, and can say at which position it is wrong.
  event: { event: Type.Unsafe<LedgerEvent>(jsonObject) },
  text: { digest: hex32, salt: hex16, text, private: Type.Optional(Type.Literal(true)) },
  withheld: { digest: hex32 },
  'signing-key': { secret: hex32 },
  'external-id': { playerId: uuid, externalId: text },
  invitation: { invitationId: uuid, hash: hex32 },
  award: { ref: hex32, terms: hex32 },
  seed: { gameId: uuid, seed: hex32 },
  key: { keyId: uuid, hash: hex32 },
  idempotency: { key: hex16, request: hex16, answer: text, storedAt: matching(/^\d{4}-[\d\-T:.]{18}Z$/) },
  end: {},
};

type Shapes = typeof RECORD_SHAPES;
export type RecordOf<Kind extends keyof Shapes> = { record: Kind } & Static<TObject<Shapes[Kind]>>;
export type ArchiveRecord = { [Kind in keyof Shapes]: RecordOf<Kind> }[keyof Shapes];
export type Header = RecordOf<'header'>;

const SCHEMAS = new Map<unknown, TSchema>(
  Object.entries(RECORD_SHAPES).map(([kind, shape]) => [kind, exactly({ record: text, ...shape })]),
);

export function archiveLine(record: ArchiveRecord): string {
  return `${JSON.stringify(record)}\n`;
}

/** The record on a line, or what is wrong with the line, worded to follow "Line 4". */
export function parseArchiveLine(line: string): ArchiveRecord | string {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return 'is not JSON';
  }
  if (!isObject(value)) return 'is not a record';
  if (value.record === 'header' && typeof value.version === 'number' && value.version > ARCHIVE_VERSION) {
    return `announces version ${value.version} of the format, and this playledger is too old for it. Upgrade it`;
  }
  const schema = SCHEMAS.get(value.record);
  return schema && fits(schema, value) ? (value as ArchiveRecord) : 'is not a well-formed record';
}
