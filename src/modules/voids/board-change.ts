import type { BoardChange, RankAndValue } from './dto/voids.dto.js';

interface Row {
  id: string;
  name: string;
  rank: number;
  points: number;
}

function placeOf(row: Row | undefined): RankAndValue | null {
  return row ? { rank: row.rank, value: row.points } : null;
}

/** A board before and after, in its new order and then those who left it. The list is empty if nothing differs. */
export function boardChange(board: string, before: readonly Row[], after: readonly Row[]): BoardChange[] {
  const byId = (rows: readonly Row[]): Map<string, Row> => new Map(rows.map((row) => [row.id, row]));
  const [was, is] = [byId(before), byId(after)];
  const items = [...after, ...before.filter(({ id }) => !is.has(id))].map(({ id, name }) => ({
    id,
    name,
    before: placeOf(was.get(id)),
    after: placeOf(is.get(id)),
  }));
  return items.some((item) => item.before?.value !== item.after?.value) ? [{ board, items }] : [];
}
