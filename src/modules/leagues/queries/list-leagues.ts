import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository, SelectQueryBuilder } from 'typeorm';
import { ofItsHead } from '../../../database/generations.js';
import { matching } from '../../../domain/fields.js';
import { settingsOf } from '../../../domain/leagues/settings.js';
import { SLUG_PATTERN } from '../../../domain/limits.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { HeadRow } from '../../../event-store/entities.js';
import type { Caller } from '../../../http/caller.js';
import { type Page, pageOf, type PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import type { League } from '../dto/league.dto.js';
import { playerCountSql } from '../ranks.js';
import { leagueOfRow, SettingsRow } from '../settings.projection.js';

export interface Found extends Pick<HeadRow, 'slug' | 'position' | 'hash'> {
  players: number;
}

/** Each league's settings, head and number of players, of one instant. */
export async function findLeagues(
  settings: Repository<SettingsRow>,
  checkpoints: CheckpointSigner,
  narrow: (query: SelectQueryBuilder<SettingsRow>) => SelectQueryBuilder<SettingsRow>,
): Promise<League[]> {
  const { entities, raw } = await narrow(
    settings
      .createQueryBuilder('settings')
      .innerJoin(HeadRow, 'heads', `${ofItsHead('settings')} AND NOT heads.retired`)
      .addSelect('heads.slug', 'slug')
      .addSelect('heads.position', 'position')
      .addSelect('heads.hash', 'hash')
      .addSelect(playerCountSql(ofItsHead('rank_counts')), 'players'),
  ).getRawAndEntities<Found>();
  const leagues = [];
  for (const [index, row] of entities.entries()) {
    const { slug, players, position, hash } = raw[index] as Found;
    const verifierKey = await checkpoints.verifierKeyOf({ leagueId: row.leagueId, slug });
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

export class ListLeagues extends queryOf<Page<League>, { caller: Caller | undefined; paging: PagingDto }>() {}

@QueryHandler(ListLeagues)
export class ListLeaguesHandler implements IQueryHandler<ListLeagues> {
  constructor(
    @InjectRepository(SettingsRow) private readonly settings: Repository<SettingsRow>,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ caller, paging: { limit, cursor } }: ListLeagues): Promise<Page<League>> {
    const after = placeOf(cursor, matching(SLUG_PATTERN)) ?? '';
    const leagues = await findLeagues(this.settings, this.checkpoints, (query) => {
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
