import { AwardRefRow } from '../awards/award-refs.js';
import type { Database } from '../database/database.js';
import type { Scope } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import type { ArchiveRecord, RecordOf } from '../formats/archive.js';
import { storeCode } from '../invitations/codes.js';
import { EventRow, IdempotencyRow, KeyHashRow, SeedRow, SigningKeyRow, TextRow } from '../ledger/entities.js';
import { GuardedWrite } from '../ledger/guarded-write.js';
import { eventRow } from '../ledger/log.js';
import type { Projections } from '../ledger/projection.js';
import { ExternalIdRow } from '../players/external-ids.js';
import type { Section } from '../replay/archive-replay.js';
import { isInBulk, subjectsOfText, textsOf } from '../rules/events.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import { ViewBuilder } from '../views/view-builder.js';

const RECORDS_A_STATEMENT = 1_000;

/** Writes one verified league of a backup under a new league id, with its views. */
export class LeagueRestorer {
  private readonly builder: ViewBuilder;
  private readonly textUses = new Map<string, Pick<TextRow, 'position' | 'playerIds'>>();
  private records: ArchiveRecord[] = [];
  private last?: LedgerEvent;

  constructor(
    private readonly database: Database,
    projections: Projections,
    private readonly sql: Sql,
    private readonly scope: Scope,
    private readonly section: Section,
  ) {
    this.builder = new ViewBuilder(database, projections, {
      views: projections.all,
      scope,
      knownTexts: section.lookahead.texts.texts,
    });
  }

  /** Whether it is time to `flush`. Views are built from whole commands, imports aside. */
  add(record: ArchiveRecord): boolean {
    this.records.push(record);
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
    await new GuardedWrite(this.database, this.scope)
      .insert(EventRow, events.map(eventRow))
      .insert(TextRow, this.usedTexts())
      .insert(SigningKeyRow, this.taken('signing-key'))
      .insert(
        ExternalIdRow,
        this.taken('external-id').map((id) => ({ ...id, position: 0 })),
        'keep',
      )
      .insert(
        AwardRefRow,
        this.taken('award').map((award) => ({ ...award, position: 0 })),
        'keep',
      )
      .insert(SeedRow, this.taken('seed'))
      .insert(KeyHashRow, this.taken('key'))
      .insert(IdempotencyRow, this.taken('idempotency'))
      .run(this.sql);
    for (const code of this.taken('invitation'))
      await storeCode(this.sql, { ...code, leagueId: this.scope.leagueId });
    this.records = [];
  }

  async finish(): Promise<void> {
    await this.flush();
    const { position, hash } = this.section.header.head;
    await this.sql.query(
      `UPDATE heads SET position = $2, hash = decode($3, 'hex'), at = $4 WHERE league_id = $1`,
      [this.scope.leagueId, position, hash, this.last?.at],
    );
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
