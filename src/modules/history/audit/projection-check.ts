import type { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { oneRow } from '../../../database/sql.js';
import type { Table } from '../../../database/table.js';
import type { ProjectionRow } from '../../../event-store/entities.js';
import type { Head } from '../../../event-store/heads.js';
import type { EventBatch, Projection } from '../../../event-store/projection.js';
import type { Problems } from '../../../verifier/problems.js';

type Row = Record<string, unknown> & { position: number; since?: number };

const REMEDY = 'Rebuild the views to mend it.';

/** Equal as JSON, in which a field that does not apply may be null or left out. */
function isStoredAs(due: unknown, found: unknown): boolean {
  if (typeof due !== 'object' || typeof found !== 'object' || !due || !found)
    return (due ?? null) === (found ?? null);
  const [ours, theirs] = [due, found] as [Record<string, unknown>, Record<string, unknown>];
  for (const field in ours) if (!isStoredAs(ours[field], theirs[field])) return false;
  for (const field in theirs) if (!Object.hasOwn(ours, field)) return false;
  return Array.isArray(due) === Array.isArray(found);
}

/**
 * Compares one stored view with the rows that a replay gives, a page at a time, while writes go on. A stored row
 * that a later event has changed waits until the replay gets there; past the audited head it is left for next time.
 */
export class ProjectionCheck {
  private readonly table: Table<ProjectionRow>;
  private readonly ahead = new Map<string, { stored: number; replayed: number }>();
  /** Of a view that reads its own rows. The stored ones are what is being checked, so they will not do. */
  private readonly replayed = new Map<string, Row>();
  /** The same by the head of their family, of a view that reads its own rows so. */
  private readonly families: Map<string, Map<string, Row>>;
  private rowsMade = 0;

  constructor(
    private readonly database: Database,
    private readonly head: Head,
    private readonly projection: Projection,
    private readonly problems: Problems,
    familyHeads: readonly string[],
  ) {
    this.families = new Map(familyHeads.map((head) => [head, new Map<string, Row>()]));
    this.table = database.table(projection.entity as new () => ProjectionRow);
  }

  async compare(batch: EventBatch): Promise<void> {
    const due = new Map<string, Row>();
    const earlier = this.projection
      .reads?.(batch)
      .flatMap((key) => this.replayed.get(this.keyOf(key as Row)) ?? []);
    const heads = this.projection.readsFamilies?.heads(batch);
    const related = heads?.flatMap((head) => [...(this.families.get(head)?.values() ?? [])]);
    for (const row of this.projection.rows(batch, related ?? [...new Set(earlier)]) as Row[]) {
      if (row.since !== undefined) this.rowsMade++;
      const key = this.keyOf(row);
      if (earlier) this.replayed.set(key, row);
      if (heads) this.families.get(key.slice(0, key.indexOf(' ')))?.set(key, row);
      const ahead = this.ahead.get(key);
      if (ahead && ahead.stored > row.position) ahead.replayed = row.position;
      else due.set(key, row);
    }
    const wanted = [...due.values()].map((row) => this.keyFieldsOf(row));
    const found = (await this.table.find(
      this.database,
      { leagueId: this.head.leagueId },
      wanted,
    )) as unknown as Row[];
    const stored = new Map(found.map((row) => [this.keyOf(row), row]));
    for (const [key, row] of due) this.compareRow(key, row, stored.get(key));
  }

  async finish(): Promise<void> {
    const { rows, headNow } = await oneRow(
      this.database.query<{ rows: number; headNow: number }>(
        `SELECT position AS "headNow", (
           SELECT count(*) FROM ${this.table.name}
           WHERE ${inUse(this.table.name)} AND (since > $2 AND since <= heads.position) IS NOT TRUE) AS rows
         FROM heads WHERE league_id = $1`,
        [this.head.leagueId, this.head.position],
      ),
    );
    for (const [key, { stored, replayed }] of this.ahead) {
      if (stored > this.head.position && stored <= headNow) continue;
      this.report(replayed, key, `claims a change at ${stored}, which the log does not have`);
    }
    if (rows > this.rowsMade) {
      const fault = `The view ${this.table.name} has ${rows} rows, and the log gives ${this.rowsMade}.`;
      this.problems.add(this.head.position, 'wrong-view', `${fault} ${REMEDY}`);
    }
  }

  private compareRow(key: string, replayed: Row, stored?: Row): void {
    this.ahead.delete(key);
    if (!stored) return this.report(replayed.position, key, 'is missing');
    if (stored.position > replayed.position) {
      if (replayed.since !== undefined && replayed.since !== stored.since)
        this.report(replayed.position, key, 'differs from the log in since');
      this.ahead.set(key, { stored: stored.position, replayed: replayed.position });
      return;
    }
    const wrong = Object.keys(stored).filter((field) => {
      return (
        !isStoredAs(replayed[field], stored[field]) && (field !== 'since' || replayed.since !== undefined)
      );
    });
    if (wrong.length > 0) this.report(replayed.position, key, `differs from the log in ${wrong.join(', ')}`);
  }

  private keyFieldsOf(row: Row): object {
    return Object.fromEntries(this.table.keyFields.map((field) => [field, row[field]]));
  }

  private keyOf(row: Row): string {
    return this.table.keyFields.map((field) => row[field]).join(' ');
  }

  private report(position: number, key: string, fault: string): void {
    const row = key === '' ? 'The row' : `The row ${key}`;
    this.problems.add(position, 'wrong-view', `${row} of the view ${this.table.name} ${fault}. ${REMEDY}`);
  }
}
