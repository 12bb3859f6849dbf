import { Query, QueryHandler } from '@nestjs/cqrs';
import type { League, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { oneRow, Parameters } from '../database/sql.js';
import type { Caller, OpenLeague } from '../http/caller.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { playerCountSql } from '../leaderboard/ranks.js';
import { settingsOf } from '../rules/league.js';
import { SLUG_PATTERN } from '../rules/limits.js';
import { matching } from '../rules/shape.js';
import { LEAGUE_TABLES, OPEN_LEAGUE_FIELDS } from './leagues.js';

type CountedLeague = OpenLeague & { players: number };

const SELECT_LEAGUES = `SELECT ${OPEN_LEAGUE_FIELDS},
  ${playerCountSql('league_id = heads.league_id AND generation = heads.generation')} AS players FROM ${LEAGUE_TABLES}`;

function leagueBody({ slug, settings, players, position, hash }: CountedLeague): League {
  return { slug, ...settingsOf(settings), players, head: { position, hash } };
}

export class GetLeague extends Query<League> {
  constructor(readonly league: OpenLeague) {
    super();
  }
}

@QueryHandler(GetLeague)
export class GetLeagueHandler {
  constructor(private readonly database: Database) {}

  async execute({ league }: GetLeague): Promise<League> {
    const rows = this.database.query<CountedLeague>(`${SELECT_LEAGUES} WHERE league_id = $1`, [
      league.leagueId,
    ]);
    return leagueBody(await oneRow(rows));
  }
}

export class ListLeagues extends Query<Page<League>> {
  constructor(
    readonly caller: Caller | undefined,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(ListLeagues)
export class ListLeaguesHandler {
  constructor(private readonly database: Database) {}

  async execute({ caller, paging: { limit, cursor } }: ListLeagues): Promise<Page<League>> {
    const parameters = new Parameters([placeOf(cursor, matching(SLUG_PATTERN)) ?? '', limit + 1]);
    const readable =
      caller?.league === undefined ? (caller ? 'true' : 'public') : `slug = ${parameters.add(caller.league)}`;
    const rows = await this.database.query<CountedLeague>(
      `${SELECT_LEAGUES} WHERE NOT retired AND slug > $1 AND ${readable} ORDER BY slug LIMIT $2`,
      parameters.values,
    );
    return pageOf(rows.map(leagueBody), limit, ({ slug }) => slug);
  }
}
