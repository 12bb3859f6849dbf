import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { whole } from '../../../domain/fields.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Page, pageOf, type PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import type { Tournament } from '../dto/tournament.dto.js';
import { TournamentReader } from '../tournament-reader.js';
import type { TournamentRow } from '../tournaments.projection.js';

/** Each may hold thousands of pairings. */
const MOST_ON_A_PAGE = 20;

export class ListTournaments extends queryOf<Page<Tournament>, { league: OpenLeague; paging: PagingDto }>() {}

@QueryHandler(ListTournaments)
export class ListTournamentsHandler implements IQueryHandler<ListTournaments> {
  constructor(
    private readonly database: Database,
    private readonly reader: TournamentReader,
  ) {}

  async execute({ league: { leagueId }, paging }: ListTournaments): Promise<Page<Tournament>> {
    const limit = Math.min(paging.limit, MOST_ON_A_PAGE);
    const rows = await this.database.query<TournamentRow>(
      `SELECT since, state FROM tournaments WHERE ${inUse('tournaments')} AND since < $2 ORDER BY since DESC LIMIT $3`,
      [leagueId, placeOf(paging.cursor, whole()) ?? Number.MAX_SAFE_INTEGER, limit + 1],
    );
    const page = pageOf(rows, limit, ({ since }) => since);
    const items = [];
    for (const { state } of page.items) items.push(await this.reader.body(leagueId, state));
    return { items, next: page.next };
  }
}
