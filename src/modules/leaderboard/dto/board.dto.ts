import { ApiSchema } from '@nestjs/swagger';
import type { JsonObject } from '../../../domain/fields.js';
import type { PlayerChange, Point } from '../../../formats/shapes.js';
import {
  allOf,
  choice,
  HASH,
  ID,
  INSTANT,
  JSON_OBJECT,
  mapOf,
  Maybe,
  nullable,
  objectOf,
  type Schema,
  type Shape,
  Shown,
  typed,
} from '../../../http/answer-fields.js';
import { type Page, paged } from '../../../http/paging.js';
import { Player } from '../../players/index.js';
export class BoardPlace {
  @Shown(nullable('NDk'), 'The `cursor` of the rows above; `null` at the top.') previous!: string | null;
  @Shown(12) position!: number;
  @Shown(nullable(INSTANT), '`null` before the league began.') at!: string | null;
  @Shown(3) total!: number;
  @Maybe('2027-W01', 'Of a score board that has periods.') period?: string;
}

export type Leaderboard<Row = BoardPlayer> = Page<Row> & BoardPlace;
export const boardOf = (row: Shape): Schema => allOf(paged(row), BoardPlace);

@ApiSchema({ name: 'Board' })
export class BoardEntry {
  @Shown('code-break', "`points`, a kind of game, or a score board's label.") board!: string;
  @Shown(choice(['points', 'rating', 'score'], 'rating')) type!: 'points' | 'rating' | 'score';
  @Shown('Code Break') title!: string;
  @Shown(3, 'Those who are on it now.') players!: number;
  @Maybe(choice(['high', 'low']), 'This and the rest are of a score board.') order?: 'high' | 'low';
  @Maybe(choice(['best', 'latest', 'sum'])) keep?: 'best' | 'latest' | 'sum';
  @Maybe(choice(['daily', 'weekly', 'monthly'])) period?: 'daily' | 'weekly' | 'monthly';
  @Maybe(3) decimals?: number;
  @Maybe(choice(['number', 'time'])) show?: 'number' | 'time';
  @Maybe(0.5) min?: number;
  @Maybe(599.999) max?: number;
  @Maybe(false) closed?: boolean;
}

const EXTERNAL_ID = 'For those who may use `ext:` ids.';
const OVERALL_RANK = "On a friends' board, where `rank` is among the friends.";

class RankedPlayer {
  @Shown(ID) id!: string;
  @Shown('Lisa Smith') name!: string;
  @Maybe('00417', EXTERNAL_ID) externalId?: string;
  @Maybe('7B') group?: string;
  @Shown(1) rank!: number;
  @Maybe(14, OVERALL_RANK) overallRank?: number;
}

export class ScoredPlayer extends RankedPlayer {
  @Shown(61.532) value!: number;
  @Maybe(3, 'Left out if it is 0.') subscore?: number;
  @Shown(5, 'Their runs on this board, in this period.') count!: number;
  @Shown(ID, 'The run that counts; in a sum, the last.') scoreId!: string;
  @Shown(INSTANT, 'Of that run.') at!: string;
  @Maybe(JSON_OBJECT, 'Of that run.') metadata?: JsonObject;
}

export class RatedPlayer extends RankedPlayer {
  @Shown(1190) rating!: number;
  @Shown(27.6354) mu!: number;
  @Shown(8.0659) sigma!: number;
  @Shown(1) played!: number;
  @Shown(1) won!: number;
  @Shown(0) lost!: number;
  @Shown(0) tied!: number;
}

export class BoardPlayer extends Player {
  @Maybe(14, OVERALL_RANK) overallRank?: number;
}

/** A row of a board of any type. */
export type AnyRow = BoardPlayer | RatedPlayer | ScoredPlayer;

class RatingStep {
  @Shown(ID) gameId!: string;
  @Shown(INSTANT) at!: string;
  @Shown(1190) rating!: number;
  @Shown(190) change!: number;
}

export class PlayerRating {
  @Shown('code-break') board!: string;
  @Shown('Code Break') title!: string;
  @Shown(1) rank!: number;
  @Shown(1190) rating!: number;
  @Shown(1) played!: number;
  @Shown([RatingStep], 'The latest 200, oldest first.') games!: RatingStep[];
}

export class Group {
  @Shown('7B') group!: string;
  @Shown(28) players!: number;
  @Shown(104.5, 'Of points, ratings or scores, with one decimal more than they have.') mean!: number;
}

export class Snapshot {
  @Shown('week-3') label!: string;
  @Shown(12) position!: number;
  @Shown(nullable(INSTANT), 'The time of its board.') at!: string | null;
  @Shown(3) players!: number;
  @Shown(0) openGames!: number;
  @Shown(HASH) sha256!: string;
  @Maybe(INSTANT, 'The instant that it shows, if a schedule took it.') scheduledFor?: string;
}

const FIGURES = { played: 16, won: 13, lost: 2, tied: 1, points: 105, winRate: 81.2 };
const EXPORTED_ROW = {
  ...objectOf({ id: ID, name: 'Lisa Smith', rank: 1, ...FIGURES }),
  required: ['id', 'name', 'rank'],
  additionalProperties: true,
};

export class ExportedBoard {
  @Shown('main') league!: string;
  @Shown(12) position!: number;
  @Shown([EXPORTED_ROW]) players!: object[];
  @Maybe('code-break') board?: string;
  @Maybe('2027-W01') period?: string;
}

@ApiSchema({ name: 'Point' })
class PointDto implements Point {
  @Shown(12) position!: number;
  @Shown(nullable(INSTANT)) at!: string | null;
}

const PLACE = nullable(objectOf({ rank: 1, points: 105 }));

@ApiSchema({ name: 'PlayerChange' })
class PlayerChangeDto implements PlayerChange {
  @Shown(ID) id!: string;
  @Shown('Lisa Smith') name!: string;
  @Maybe('Lisa Jones') formerName?: string;
  @Shown(PLACE) before!: PlayerChange['before'];
  @Shown(PLACE) after!: PlayerChange['after'];
  @Shown(typed('ByReason', mapOf(30))) byReason!: PlayerChange['byReason'];
}

export class Changes {
  @Shown(PointDto) from!: PointDto;
  @Shown(PointDto) to!: PointDto;
  @Shown([PlayerChangeDto]) items!: PlayerChangeDto[];
  @Shown(nullable(''), 'Always `null`.') next!: string | null;
}
