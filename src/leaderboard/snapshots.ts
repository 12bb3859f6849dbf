import {
  Command,
  CommandHandler,
  type ICommandHandler,
  type IQueryHandler,
  Query,
  QueryHandler,
} from '@nestjs/cqrs';
import { MoreThan } from 'typeorm';
import type { At as ApiAt, Page, Snapshot } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { OpenLeague } from '../http/caller.js';
import { At, Slug } from '../http/fields.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { EventRow } from '../ledger/entities.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { Moments } from '../moments/moments.js';
import { snapshotOf, SnapshotRow } from '../moments/snapshots.projection.js';
import { whole } from '../rules/fields.js';
import { snapshotFacts } from './snapshot-facts.js';
import { WholeBoards } from './whole-boards.js';

export class SnapshotDto {
  @Slug({ description: 'It is in the chain, and can never be erased.', example: 'week-3' })
  label!: string;

  @At()
  at?: ApiAt;
}

export class TakeSnapshot extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly league: OpenLeague,
    readonly wanted: SnapshotDto,
  ) {
    super();
  }
}

@CommandHandler(TakeSnapshot)
export class TakeSnapshotHandler implements ICommandHandler<TakeSnapshot> {
  constructor(
    private readonly database: Database,
    private readonly moments: Moments,
    private readonly boards: WholeBoards,
    private readonly ledger: Ledger,
  ) {}

  /** The board is read before the command is queued: the past does not change, and nobody has to wait. */
  async execute({ envelope, league, wanted: { label, at } }: TakeSnapshot): Promise<Answer> {
    const point = await this.moments.pointOf(league, at);
    const { position } = point;
    const rows = await this.boards.at(league, position);
    const snapshot = await snapshotFacts(this.database, league.leagueId, label, position, rows);
    return this.ledger.submit({
      envelope,
      command: { type: 'TakeSnapshot', snapshot },
      answer: () => ({ ...snapshot, at: point.at }),
    });
  }
}

export class ListSnapshots extends Query<Page<Snapshot>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(ListSnapshots)
export class ListSnapshotsHandler implements IQueryHandler<ListSnapshots> {
  constructor(private readonly database: Database) {}

  async execute({ league, paging: { limit, cursor } }: ListSnapshots): Promise<Page<Snapshot>> {
    const position = MoreThan(placeOf(cursor, whole()) ?? 0);
    const rows = await this.database.read(SnapshotRow, (snapshots) =>
      snapshots
        .createQueryBuilder()
        .where(inUse('snapshots', ':leagueId'), league)
        .andWhere({ position })
        .orderBy('position')
        .limit(limit + 1)
        .getMany(),
    );
    const { items, next } = pageOf(rows, limit, ({ position }) => position);
    const times = await this.database.table(EventRow).find(
      this.database,
      league,
      items.map((row) => ({ position: row.boardPosition })),
    );
    const timeAt = new Map(times.map((event) => [event.position, event.at]));
    return {
      items: items.map((row) => ({ ...snapshotOf(row), at: timeAt.get(row.boardPosition) ?? null })),
      next,
    };
  }
}
