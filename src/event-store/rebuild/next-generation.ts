import type { Sql } from '../../database/sql.js';
import { playerIdsOf } from '../../domain/events.js';
import { Refusal } from '../../domain/refusal.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { eventHash, ZERO_HASH } from '../../proofs/node/hashes.js';
import type { Head } from '../heads.js';
import { eventPage, eventPages, GapInLog } from '../log.js';
import type { Projections } from '../projection.js';
import type { ProjectionBuilder } from './projection-builder.js';

function changedLog(position: number): Refusal {
  return new Refusal(
    'history-changed',
    `The event at position ${position} does not fit the log's hashes, so the views were kept: they may be the last ` +
      'trace of what it said. Run an audit, and restore a backup.',
  );
}

/** The generation of views that a rebuild is filling. */
export class NextGeneration {
  private headSeen?: number;
  private lastHash = ZERO_HASH;

  constructor(
    private readonly builder: ProjectionBuilder,
    private readonly projections: Projections,
    private readonly checksHashes: boolean,
  ) {}

  get position(): number {
    return this.builder.position;
  }

  /** This generation is of no more use once a rebuild that began later has finished. */
  areWanted(head: Head): boolean {
    return head.generation < this.builder.building.scope.generation;
  }

  /** `head` must be locked, so that no erasure passes between the reading of a name and its writing. */
  async addPage(sql: Sql, head: Head): Promise<void> {
    await this.forgetErasedNames(sql, head);
    const events = await eventPage(sql, head, this.position, head.position);
    const missing = events.findIndex(({ position }, index) => position !== this.position + index + 1);
    if (events.length === 0 || missing >= 0) throw new GapInLog();
    if (this.checksHashes) this.checkHashes(events, head);
    await this.builder.add(sql, events);
  }

  async takeOver(sql: Sql, head: Head): Promise<void> {
    const { views, scope } = this.builder.building;
    const states = { ...head.views, ...this.projections.built(views, scope.generation) };
    await sql.query('UPDATE heads SET generation = $2, views = $3 WHERE league_id = $1', [
      scope.leagueId,
      scope.generation,
      JSON.stringify(states),
    ]);
  }

  private checkHashes(events: readonly LedgerEvent[], head: Head): void {
    for (const event of events) {
      this.lastHash = eventHash(this.lastHash, event);
      const missesHead = event.position === head.position && event.hash !== head.hash;
      if (this.lastHash !== event.hash || missesHead) throw changedLog(event.position);
    }
  }

  private async forgetErasedNames(sql: Sql, head: Head): Promise<void> {
    const after = this.headSeen ?? head.position;
    this.headSeen = head.position;
    for await (const erasures of eventPages(sql, head, {
      after,
      upTo: head.position,
      type: 'PlayerErased',
    })) {
      for (const playerId of erasures.flatMap(playerIdsOf)) this.builder.forgetName(playerId);
    }
  }
}
