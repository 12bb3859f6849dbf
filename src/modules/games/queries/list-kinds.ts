import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { JsonObject } from '../../../domain/fields.js';
import { GameFailure, type Rules } from '../../../domain/games/game-definition.js';
import { GameSet } from '../../../domain/games/game-set.js';
import { isFirstKind } from '../../../domain/games/kinds.js';
import { Refusal } from '../../../domain/refusal.js';
import { withinTime } from '../../../verifier/module-limits.js';
import type { Kind } from '../dto/game.dto.js';

const MS_FOR_TERMS = 1_000;

/** Word Zap's one term is a field of the bid. */
function usualTermsOf(rules: Rules): JsonObject | undefined {
  if (!rules.terms || isFirstKind(rules.kind)) return undefined;
  try {
    return withinTime(rules, MS_FOR_TERMS, () => rules.terms?.({}, { bid: 1, seats: rules.seats.min }));
  } catch (error) {
    if (error instanceof Refusal || error instanceof GameFailure) return {};
    throw error;
  }
}

export class ListKinds extends Query<{ items: Kind[] }> {}

@QueryHandler(ListKinds)
export class ListKindsHandler implements IQueryHandler<ListKinds> {
  private items?: Kind[];

  constructor(private readonly games: GameSet) {}

  execute(): Promise<{ items: Kind[] }> {
    this.items ??= this.games.offered.map((offered) => {
      const { kind, title, rules, seats } = offered;
      return { kind, title, rules, seats: { min: seats.min, max: seats.max }, terms: usualTermsOf(offered) };
    });
    return Promise.resolve({ items: this.items });
  }
}
