import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Group } from '../client/contract.js';
import type { OpenLeague } from '../http/caller.js';
import { lookupName } from '../rules/names.js';
import { BoardViews } from './board-views.js';
import type { BoardChoiceDto } from './export-board.js';

export class ListGroups extends Query<{ items: Group[] }> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: BoardChoiceDto,
    readonly signal?: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(ListGroups)
export class ListGroupsHandler implements IQueryHandler<ListGroups> {
  constructor(private readonly views: BoardViews) {}

  /** Best first. */
  async execute({ league, wanted, signal }: ListGroups): Promise<{ items: Group[] }> {
    const groups = new Map<string, { group: string; players: number; sum: number }>();
    for (const { group, points } of await (await this.views.find(league, wanted)).rows(signal)) {
      if (!group) continue;
      const { players = 0, sum = 0, group: spelt = group } = groups.get(lookupName(group)) ?? {};
      groups.set(lookupName(group), { group: spelt, players: players + 1, sum: sum + points });
    }
    const items = [...groups.values()].map(({ group, players, sum }) => ({
      group,
      players,
      mean: Math.round((10 * sum) / players) / 10,
    }));
    return { items: items.sort((a, b) => b.mean - a.mean) };
  }
}
