import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { lookupName } from '../../../domain/players/names.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { Boards } from '../boards.js';
import type { Group } from '../dto/board.dto.js';
import type { BoardChoiceDto } from './get-leaderboard.js';

export class ListGroups extends queryOf<
  { items: Group[] },
  { league: OpenLeague; wanted: BoardChoiceDto; signal?: AbortSignal }
>() {}

@QueryHandler(ListGroups)
export class ListGroupsHandler implements IQueryHandler<ListGroups> {
  constructor(private readonly boards: Boards) {}

  /** Best first. */
  async execute({ league, wanted, signal }: ListGroups): Promise<{ items: Group[] }> {
    const board = await this.boards.find(league, wanted.board, wanted);
    const scale = 10 ** board.decimals;
    const groups = new Map<string, { group: string; players: number; sum: number; merit: number }>();
    for (const row of await (await board.whole(wanted)).rows(signal)) {
      if (!row.group) continue;
      const lookup = lookupName(row.group);
      const group = groups.get(lookup) ?? { group: row.group, players: 0, sum: 0, merit: 0 };
      groups.set(lookup, group);
      group.players++;
      group.sum += Math.round(board.figureOf(row) * scale);
      group.merit += row.points;
    }
    const tenths = (sum: number, players: number): number => Math.round((10 * sum) / players);
    const items = [...groups.values()]
      .sort((a, b) => tenths(b.merit, b.players) - tenths(a.merit, a.players))
      .map(({ group, players, sum }) => ({ group, players, mean: tenths(sum, players) / (10 * scale) }));
    return { items };
  }
}
