import { REFUSALS_OF_A_VOID } from '../../../domain/games/voids.js';
import type { RefusalCode } from '../../../domain/refusal.js';
import { choice, ID, nullable, objectOf, Shown } from '../../../http/answer-fields.js';

export class RefusedGame {
  @Shown(ID) gameId!: string;
  @Shown(choice(REFUSALS_OF_A_VOID)) code!: RefusalCode;
  @Shown('This game is already voided.') detail!: string;
}

export interface RankAndValue {
  rank: number;
  value: number;
}

const PLACE = nullable(objectOf({ rank: 1, value: 130 }));

export class RowChange {
  @Shown(ID) id!: string;
  @Shown('Ada') name!: string;
  @Shown(PLACE) before!: RankAndValue | null;
  @Shown(PLACE, '`null` for a player who has no rated game left.') after!: RankAndValue | null;
}

export class BoardChange {
  @Shown('points', '`points`, or the kind of game of a rating board.') board!: string;
  @Shown([RowChange], 'The whole board, in its new order.') items!: RowChange[];
}

export class Voids {
  @Shown([ID], 'The games that were voided, or can be, newest first.') gameIds!: string[];

  @Shown([RefusedGame], 'In a dry run: the games that would stop the void. `boards` still counts them.')
  refused!: RefusedGame[];

  @Shown([BoardChange], 'Each board that changes.') boards!: BoardChange[];
}
