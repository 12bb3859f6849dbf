import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { Tournament } from '../dto/tournament.dto.js';
import { TournamentReader } from '../tournament-reader.js';

export class GetTournament extends queryOf<Tournament, { league: OpenLeague; label: string }>() {}

@QueryHandler(GetTournament)
export class GetTournamentHandler implements IQueryHandler<GetTournament> {
  constructor(private readonly reader: TournamentReader) {}

  async execute({ league: { leagueId }, label }: GetTournament): Promise<Tournament> {
    return this.reader.body(leagueId, await this.reader.record(leagueId, label));
  }
}
