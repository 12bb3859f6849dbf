import { type Repeat, REPEATS, SEASON_ENDS } from '../../../domain/state.js';
import { choice, ID, INSTANT, Maybe, Shown } from '../../../http/answer-fields.js';

class SeasonWinner {
  @Shown('code-break', '`points`, or a kind of game.') board!: string;
  @Shown(ID) playerId!: string;
  @Shown('Lisa Smith') name!: string;
}

export class Season {
  @Shown('spring') label!: string;
  @Shown(INSTANT) endsAt!: string;
  @Shown(choice(SEASON_ENDS)) then!: (typeof SEASON_ENDS)[number];
  @Maybe(choice(REPEATS)) repeat?: Repeat;
  @Shown(choice(['coming', 'ended'])) status!: 'coming' | 'ended';
  @Shown([SeasonWinner], "Up to ten of each board's first rank.") winners!: SeasonWinner[];
}
