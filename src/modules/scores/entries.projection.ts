import type { RowOf } from '../../database/table.js';
import { type EventBatch, latest, type Projection } from '../../event-store/projection.js';
import { ENTRIES_OF_TURNED_PLAYERS, ENTRIES_VERSION, presences } from './entry-changes.js';
import { entryOfRow, EntryRow, rowOfEntry } from './entry-row.js';

function entryRows({ changes }: EventBatch, earlier: RowOf<EntryRow>[]): RowOf<EntryRow>[] {
  const changed = latest('entries', changes);
  if (changed.length + earlier.length === 0) return [];
  const players = presences(changes);
  const unchanged = earlier.map((row) => ({
    record: entryOfRow(row),
    position: row.position,
    since: undefined,
  }));
  const rows = new Map<string, RowOf<EntryRow>>();
  for (const { record, position, since } of [...unchanged, ...changed]) {
    const { isShown = true, turnedAt = 0 } = players.get(record.playerId) ?? {};
    const row = rowOfEntry(record, isShown, Math.max(position, turnedAt), since);
    rows.set(row.id, row);
  }
  return [...rows.values()];
}

export const ENTRY_ROWS: Projection<EntryRow> = {
  entity: EntryRow,
  version: ENTRIES_VERSION,
  onConflict: 'replace',
  readsFamilies: ENTRIES_OF_TURNED_PLAYERS,
  rows: entryRows,
  sources: {
    entries: {
      idField: 'id',
      // The generation that is read may be further on than the one that is being built.
      recordsOf: (rows, { upTo = Infinity }) =>
        rows.map((row) => ((row.since ?? 0) > upTo ? undefined : entryOfRow(row))),
    },
  },
};
