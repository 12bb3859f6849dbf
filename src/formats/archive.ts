import { type Static, type TObject, type TSchema, Type } from '@sinclair/typebox';
import { exactly, hex32, isObject, jsonObject, matching, oneOf, uuid, whole } from '../domain/fields.js';
import { SLUG_PATTERN } from '../domain/limits.js';
import { BACKUP_RECORDS, type LedgerEvent } from '../domain/rulebook.js';
import { signedNote, vkey } from '../proofs/shapes.js';
import { fits } from './check.js';

/** The version that is written. Version 1, which is never signed, is still read. */
export const ARCHIVE_VERSION = 2;
export const FORMATS = ['playledger-archive', 'playledger-backup'] as const;

const text = Type.String();
const hex16 = matching(/^[0-9a-f]{32}$/);

export const IDEMPOTENCY_RECORD = {
  record: 'idempotency',
  fields: { key: hex16, request: hex16, answer: text, storedAt: matching(/^\d{4}-[\d\-T:.]{18}Z$/) },
};

/** A backup also has the `BACKUP_RECORDS` of the tables beside the log, which only a restore looks into. */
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

  seed: { gameId: uuid, seed: hex32 },
  // With no `untilMs`, it is the one that a restore ends.
  outage: { fromMs: whole(), untilMs: Type.Optional(whole()) },

  end: {},
};

type Shapes = typeof RECORD_SHAPES;
export type RecordOf<Kind extends keyof Shapes> = { record: Kind } & Static<TObject<Shapes[Kind]>>;
export type ArchiveRecord = { [Kind in keyof Shapes]: RecordOf<Kind> }[keyof Shapes];
export type Header = RecordOf<'header'>;

const SCHEMAS = new Map<unknown, TSchema>(
  [
    ...Object.entries(RECORD_SHAPES).map(([record, fields]) => ({ record, fields })),
    IDEMPOTENCY_RECORD,
    ...BACKUP_RECORDS,
  ].map(({ record, fields }) => [record, exactly({ record: text, ...fields })]),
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
