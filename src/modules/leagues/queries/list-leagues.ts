import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { SelectQueryBuilder } from 'typeorm';
import type { League, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { ofItsHead } from '../database/generations.js';
import { oneRow } from '../database/sql.js';
import type { Caller, OpenLeague } from '../http/caller.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { HeadRow } from '../ledger/entities.js';
import { Notary } from '../ledger/notary.js';
import { playerCountSql } from '../ranks/ranks.js';
import { matching } from '../rules/fields.js';
import { SLUG_PATTERN } from '../rules/limits.js';
import { settingsOf } from '../rules/settings.js';
import { leagueOfRow, SettingsRow } from './settings.projection.js';

interface Found extends Pick<HeadRow, 'slug' | 'position' | 'hash'> {
  players: number;
}

/** Each league's settings, head and number of players, of one instant. */
async function findLeagues(
  database: Database,
  notary: Notary,
  narrow: (query: SelectQueryBuilder<SettingsRow>) => SelectQueryBuilder<SettingsRow>,
): Promise<League[]> {
  const { entities, raw } = await database.read(SettingsRow, (rows) =>
    narrow(
      rows
        .createQueryBuilder('settings')
        .innerJoin(HeadRow, 'heads', `${ofItsHead('settings')} AND NOT heads.retired`)
        .addSelect('heads.slug', 'slug')
        .addSelect('heads.position', 'position')
        .addSelect('heads.hash', 'hash')
        .addSelect(playerCountSql(ofItsHead('rank_counts')), 'players'),
    ).getRawAndEntities<Found>(),
  );
  const leagues = [];
  for (const [index, row] of entities.entries()) {
    const { slug, players, position, hash } = raw[index] as Found;
    const verifierKey = await notary.verifierKeyOf({ leagueId: row.leagueId, slug });
    const league = leagueOfRow(row);
    leagues.push({
      slug,
      title: league.title,
      season: league.season && { label: league.season.label, endsAt: league.season.endsAt },
      ...settingsOf(league),
      players,
      head: { position, hash },
      verifierKey,
    });
  }
  return leagues;
}

export class GetLeague extends Query<League> {
  constructor(readonly league: OpenLeague) {
    super();
  }
}

@QueryHandler(GetLeague)
export class GetLeagueHandler implements IQueryHandler<GetLeague> {
  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
  ) {}

  execute({ league: { leagueId } }: GetLeague): Promise<League> {
    return oneRow(findLeagues(this.database, this.notary, (query) => query.where({ leagueId })));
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
export class ListLeaguesHandler implements IQueryHandler<ListLeagues> {
  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
  ) {}

  async execute({ caller, paging: { limit, cursor } }: ListLeagues): Promise<Page<League>> {
    const after = placeOf(cursor, matching(SLUG_PATTERN)) ?? '';
    const leagues = await findLeagues(this.database, this.notary, (query) => {
      query
        .where('heads.slug > :after', { after })
        .orderBy('heads.slug')
        .limit(limit + 1);
      if (!caller) return query.andWhere({ public: true });
      return caller.league === undefined ? query : query.andWhere('heads.slug = :league', caller);
    });
    return pageOf(leagues, limit, ({ slug }) => slug);
  }
}
