import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { inIndexOrder } from '../../../database/index-order.js';
import { Parameters } from '../../../database/sql.js';
import { whole } from '../../../domain/fields.js';
import { Refusal } from '../../../domain/refusal.js';
import type { Score } from '../../../domain/scores/runs.js';
import { fromUnits } from '../../../domain/scores/values.js';
import type { OpenLeague } from '../../../http/caller.js';
import { PlayerId, Slug } from '../../../http/fields.js';
import { type Page, pageOf, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { PagedPeriodDto, PositionResolver } from '../../leagues/index.js';
import type { ListedRun } from '../dto/listed-run.dto.js';
import { ScoreBoards } from '../score-boards.js';
import { metadataOf, metadataSql } from '../shown-rows.js';

export class ScoreFilterDto extends PagedPeriodDto {
  @Slug({ description: 'The runs that have a value for this board.', optional: true })
  board?: string;

  @PlayerId({ description: "This player's runs.", optional: true })
  playerId?: string;
}

export class ListScores extends queryOf<Page<ListedRun>, { league: OpenLeague; filter: ScoreFilterDto }>() {}

interface FoundRun extends Omit<ListedRun, 'scores' | 'metadata'> {
  scores: Score[];
  metadata: string | null;
}

function runsSql({ board, playerId }: ScoreFilterDto, parameters: Parameters): string {
  const conditions = [
    `${inUse('scores')} AND run > $2 AND run <= $3`,
    playerId && `player_id = ${parameters.add(playerId)}`,
    // A player has fewer runs than a board, so the index of boards must not look fit for both.
    board && `board ${playerId ? "|| ''" : ''} = ${parameters.add(board)}`,
  ];
  const selection = `SELECT DISTINCT ON (run) * FROM scores WHERE ${conditions.filter(Boolean).join(' AND ')}`;
  return `SELECT score_id AS id, player_id AS "playerId",
      (SELECT name FROM players WHERE ${inUse('players')} AND id = runs.player_id) AS name, run AS position, at,
      (SELECT data -> 'scores' FROM events WHERE league_id = $1 AND position = runs.run) AS scores,
      ${metadataSql('metadata_digest')} AS metadata, voided IS NOT NULL AS voided
    FROM ${inIndexOrder(selection, 'run DESC', '$4')} runs ORDER BY run DESC`;
}

function listedRun(run: FoundRun): ListedRun {
  const scores = run.scores
    .map(({ board, period, value, decimals, subscore }) => ({
      board,
      period,
      value: fromUnits(value, decimals),
      subscore,
    }))
    .sort((a, b) => (a.board < b.board ? -1 : 1));
  return { ...run, scores, metadata: metadataOf(run.metadata) };
}

@QueryHandler(ListScores)
export class ListScoresHandler implements IQueryHandler<ListScores> {
  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly boards: ScoreBoards,
  ) {}

  async execute({ league, filter }: ListScores): Promise<Page<ListedRun>> {
    const { board, limit, cursor } = filter;
    if (board !== undefined && !(await this.boards.find(league, board)))
      throw new Refusal(
        'board-not-found',
        `This league has no score board ${board}. /boards lists those that it has.`,
      );
    const { from, to } = await this.positions.periodOf(league, filter);
    const upTo = Math.min(to.position, (placeOf(cursor, whole()) ?? Infinity) - 1);
    const parameters = new Parameters([league.leagueId, from.position, upTo, limit + 1]);
    const runs = await this.database.query<FoundRun>(runsSql(filter, parameters), parameters.values);
    const { items, next } = pageOf(runs, limit, ({ position }) => position);
    return { items: items.map(listedRun), next };
  }
}
