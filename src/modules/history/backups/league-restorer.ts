import { reformReleasedAnswers } from '../../../../migrations/released-answers.js';
import type { Database } from '../../../database/database.js';
import type { Scope } from '../../../database/generations.js';
import type { Sql } from '../../../database/sql.js';
import type { RowOf } from '../../../database/table.js';
import { isInBulk, subjectsOfText, textsOf } from '../../../domain/events.js';
import type { LedgerEvent } from '../../../domain/rulebook.js';
import { EventRow, SeedRow, SigningKeyRow, TextRow } from '../../../event-store/entities.js';
import { eventRow } from '../../../event-store/log.js';
import { oldestOpenGameMs, type StoredOutage } from '../../../event-store/outages.js';
import type { Projections } from '../../../event-store/projection.js';
import { HeldRows } from '../../../event-store/rebuild/held-rows.js';
import { ProjectionBuilder } from '../../../event-store/rebuild/projection-builder.js';
import type { SideTable } from '../../../event-store/side-table.js';
import { GuardedWrite } from '../../../event-store/write/guarded-write.js';
import type { ArchiveRecord, RecordOf } from '../../../formats/archive.js';
import type { Section } from '../../../verifier/archive-replay.js';

const RECORDS_A_STATEMENT = 1_000;

/** Writes one verified league of a backup under a new league id, with its views. */
export class LeagueRestorer {
  private readonly builder: ProjectionBuilder;
  private readonly held: HeldRows;
  private readonly textUses = new Map<string, Pick<TextRow, 'position' | 'playerIds'>>();
  private records: ArchiveRecord[] = [];
  private last?: LedgerEvent;
  private readonly carried: RecordOf<'outage'>[] = [];

  constructor(
    private readonly database: Database,
    projections: Projections,
    private readonly tables: readonly SideTable[],
    private readonly sql: Sql,
    private readonly scope: Scope,
    private readonly section: Section,
  ) {
    this.held = new HeldRows(database, scope);
    this.builder = new ProjectionBuilder(database, projections, {
      views: projections.all,
      scope,
      knownTexts: section.lookahead.texts.texts,
      held: this.held,
    });
  }

  /** Whether it is time to `flush`. Views are built from whole commands, imports aside. */
  add(record: ArchiveRecord): boolean {
    this.records.push(record);
    if (record.record === 'outage') this.carried.push(record);
    if (record.record === 'event') this.last = record.event;
    const midCommand = this.last && this.last.position < this.last.commandEnd && !isInBulk(this.last);
    return this.records.length >= RECORDS_A_STATEMENT && !midCommand;
  }

  async flush(): Promise<void> {
    const events = this.taken('event').map(({ event }) => event);
    if (events.length > 0) await this.builder.add(this.sql, events);
    for (const event of events) {
      for (const { digest } of textsOf(event)) {
        const playerIds = subjectsOfText(this.builder.cache.state, event);
        this.textUses.set(digest, { position: event.position, playerIds });
      }
    }
    const write = new GuardedWrite(this.database, this.scope)
      .insert(EventRow, events.map(eventRow))
      .insert(TextRow, this.usedTexts())
      .insert(SigningKeyRow, this.taken('signing-key'))
      .insert(SeedRow, this.taken('seed'));
    for (const { entity, backup } of this.tables) {
      if (typeof backup === 'string') continue;
      const rows = this.records.filter(({ record }) => record === backup.as.record);
      if (backup.restore) for (const row of rows) await backup.restore(row, this.sql, this.scope.leagueId);
      else
        write.insert(
          entity,
          rows.map((row) => ({ ...row, position: 0 })),
        );
    }
    await write.run(this.sql);
    this.records = [];
  }

  /** Gives the outages that its open games have met. The time since the backup is one. */
  async finish(): Promise<StoredOutage[]> {
    await this.flush();
    await this.held.write(this.sql);
    const { position, hash } = this.section.header.head;
    await this.sql.query(
      `UPDATE heads SET position = $2, hash = decode($3, 'hex'), at = $4 WHERE league_id = $1`,
      [this.scope.leagueId, position, hash, this.last?.at],
    );
    const { leagueId } = this.scope;
    if (this.section.header.version === 1) await reformReleasedAnswers(this.sql, leagueId);
    if ((await oldestOpenGameMs(this.sql, leagueId)) === undefined) return [];
    // An older backup does not say when it was made.
    const outages =
      this.carried.length > 0
        ? this.carried
        : [{ fromMs: Date.parse(this.last?.at ?? ''), untilMs: undefined }];
    return outages.map(({ fromMs, untilMs = Infinity }) => ({ leagueId, fromMs, untilMs }));
  }

  private taken<Kind extends ArchiveRecord['record']>(kind: Kind): RecordOf<Kind>[] {
    return this.records.filter(({ record }) => record === kind) as RecordOf<Kind>[];
  }

  private usedTexts(): RowOf<TextRow>[] {
    return this.taken('text').flatMap((text) => {
      const use = this.textUses.get(text.digest);
      this.textUses.delete(text.digest);
      return use ? [{ ...text, ...use }] : [];
    });
  }
}
