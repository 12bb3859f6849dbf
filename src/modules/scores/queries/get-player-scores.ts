import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { entryId } from '../../../domain/scores/records.js';
import { playerNotFound } from '../../../domain/state.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { mayUseExternalIds, type Reader } from '../../auth/index.js';
import { namesOf } from '../../players/index.js';
import type { PlayerScore } from '../dto/player-score.dto.js';
import { rankedEntries } from '../live-entries.js';
import { ScoreBoards } from '../score-boards.js';
import { scoredPlayer } from '../shown-rows.js';

export class GetPlayerScores extends queryOf<
  { items: PlayerScore[] },
  { league: OpenLeague; playerId: string; reader: Reader }
>() {}

@QueryHandler(GetPlayerScores)
export class GetPlayerScoresHandler implements IQueryHandler<GetPlayerScores> {
  constructor(
    private readonly database: Database,
    private readonly boards: ScoreBoards,
  ) {}

  async execute({ league, playerId, reader }: GetPlayerScores): Promise<{ items: PlayerScore[] }> {
    const { leagueId } = league;
    const boards = await this.boards.withPeriods(league);
    const ids = boards.map(({ terms, period }) => entryId(terms.board, period, playerId));
    const rows = await rankedEntries(this.database, leagueId, ids, mayUseExternalIds(reader));
    if (rows.length === 0 && (await namesOf(this.database, leagueId, [playerId])).size === 0)
      throw playerNotFound(playerId);
    const byBoard = new Map(rows.map((row) => [row.board, row]));
    const items = boards.flatMap(({ terms, period }) => {
      const row = byBoard.get(terms.board);
      return row ? { board: terms.board, period, ...scoredPlayer(terms, row) } : [];
    });
    return { items };
  }
}
