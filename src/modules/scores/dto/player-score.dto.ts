import { Maybe, Shown } from '../../../http/answer-fields.js';
import { ScoredPlayer } from '../../leaderboard/index.js';

export class PlayerScore extends ScoredPlayer {
  @Shown('level-1') board!: string;
  @Maybe('2027-W01', 'The current one, on a board that has periods.') period?: string;
}
