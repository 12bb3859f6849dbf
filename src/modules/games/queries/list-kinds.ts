import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { GameSet } from '../../../domain/games/game-set.js';
import type { Kind } from '../dto/game.dto.js';

export class ListKinds extends Query<{ items: Kind[] }> {}

@QueryHandler(ListKinds)
export class ListKindsHandler implements IQueryHandler<ListKinds> {
  constructor(private readonly games: GameSet) {}

  execute(): Promise<{ items: Kind[] }> {
    const items = this.games.offered.map(({ kind, title, rules, seats: { min, max } }) => ({
      kind,
      title,
      rules,
      seats: { min, max },
    }));
    return Promise.resolve({ items });
  }
}
