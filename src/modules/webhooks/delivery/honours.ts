import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import pLimit from 'p-limit';
import { Database } from '../../../database/database.js';
import { upcast } from '../../../domain/events.js';
import type { DataOf, LedgerEvent } from '../../../domain/rulebook.js';
import type { OpenLeague } from '../../../http/caller.js';
import { cursorOf } from '../../../http/paging.js';
import { Boards } from '../../leaderboard/index.js';
import { namesOf } from '../../players/index.js';
import { ListSeasons } from '../../seasons/index.js';

const ROWS = 10;

export interface Honoured {
  winners?: { board?: string; playerId: string; name: string }[];
  top?: { id: string; name: string }[];
}

/** Who won what an event ends, or who leads a snapshot. */
@Injectable()
export class Honours {
  /** Many leagues' seasons and schedules end at one instant, and each needs a whole board in memory. */
  private readonly wholeBoards = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly queries: QueryBus,
    private readonly boards: Boards,
  ) {}

  async of(league: OpenLeague, event: LedgerEvent): Promise<Honoured> {
    switch (event.type) {
      case 'SeasonEnded':
        return this.wholeBoards(() => this.ofSeason(league, event.position));
      case 'SnapshotTaken':
        return this.wholeBoards(() => this.ofSnapshot(league, event.data));
      case 'PeriodEnded':
        return this.ofPeriod(league, event.data);
      case 'TournamentFinished':
        return this.ofTournament(league, upcast(event).data);
      default:
        return {};
    }
  }

  private async ofSeason(league: OpenLeague, position: number): Promise<Honoured> {
    const paging = { limit: 1, cursor: cursorOf(position + 1) };
    const { items } = await this.queries.execute(new ListSeasons({ league, paging }));
    return { winners: items.flatMap(({ winners }) => winners) };
  }

  private async ofSnapshot(league: OpenLeague, { position }: DataOf<'SnapshotTaken'>): Promise<Honoured> {
    const board = await this.boards.find(league);
    const rows = await (await board.whole({ at: position })).rows();
    return { top: await board.bodiesOf(rows.slice(0, ROWS)) };
  }

  private async ofPeriod(league: OpenLeague, { board, period }: DataOf<'PeriodEnded'>): Promise<Honoured> {
    const scores = await this.boards.find(league, board, { period });
    const { rows } = await scores.live({
      window: { is: 'top', count: ROWS },
      period,
      withExternalIds: false,
    });
    return {
      winners: rows.flatMap(({ id, name, rank }) => (rank === 1 ? { board, playerId: id, name } : [])),
    };
  }

  private async ofTournament(
    { leagueId }: OpenLeague,
    { standings }: DataOf<'TournamentFinished'>,
  ): Promise<Honoured> {
    const ids = standings.flatMap(({ playerId, rank }) => (rank === 1 ? playerId : []));
    const names = await namesOf(this.database, leagueId, ids);
    return { winners: ids.map((playerId) => ({ playerId, name: names.get(playerId) ?? '' })) };
  }
}
