import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { whole } from '../../../domain/fields.js';
import { EventRow } from '../../../event-store/entities.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Page, pageOf, type PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { snapshotOf, SnapshotRow } from '../../leagues/index.js';
import type { Snapshot } from '../dto/board.dto.js';

export class ListSnapshots extends queryOf<Page<Snapshot>, { league: OpenLeague; paging: PagingDto }>() {}

@QueryHandler(ListSnapshots)
export class ListSnapshotsHandler implements IQueryHandler<ListSnapshots> {
  constructor(
    private readonly database: Database,
    @InjectRepository(SnapshotRow) private readonly snapshots: Repository<SnapshotRow>,
  ) {}

  async execute({ league, paging: { limit, cursor } }: ListSnapshots): Promise<Page<Snapshot>> {
    const position = MoreThan(placeOf(cursor, whole()) ?? 0);
    const rows = await this.snapshots
      .createQueryBuilder()
      .where(inUse('snapshots', ':leagueId'), league)
      .andWhere({ position })
      .orderBy('position')
      .limit(limit + 1)
      .getMany();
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
