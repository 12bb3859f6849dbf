import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { oneRow } from '../../../database/sql.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { League } from '../dto/league.dto.js';
import { SettingsRow } from '../settings.projection.js';
import { findLeagues } from './list-leagues.js';

export class GetLeague extends queryOf<League, { league: OpenLeague }>() {}

@QueryHandler(GetLeague)
export class GetLeagueHandler implements IQueryHandler<GetLeague> {
  constructor(
    @InjectRepository(SettingsRow) private readonly settings: Repository<SettingsRow>,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  execute({ league: { leagueId } }: GetLeague): Promise<League> {
    return oneRow(findLeagues(this.settings, this.checkpoints, (query) => query.where({ leagueId })));
  }
}
