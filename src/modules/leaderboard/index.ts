export { BoardViews } from './board-views.js';
export type {
  Board,
  BoardChoice,
  BoardSlice,
  BoardSource,
  ExportHeading,
  LiveRead,
  RankedRow,
  WholeBoard,
  Window,
} from './board.js';
export { ofGroup } from './board.js';
export { Boards } from './boards.js';
export { BoardEntry, ScoredPlayer } from './dto/board.dto.js';
export { externalIdColumn } from './external-id-rows.js';
export { LeaderboardModule } from './leaderboard.module.js';
export { placeOrder, ranked, rankedWithin } from './places.js';
export { ExportDto } from './queries/export-board.js';
export { Ladders } from './ratings/ladders.js';
export { RATING_ENTRIES } from './ratings/ratings.projection.js';
export { checkMayExport, FILES, gradebookBoard, sheetFile } from './sheet-files.js';
export { snapshotFacts } from './snapshot-facts.js';
export { playersAt, readWholeBoard } from './whole-boards.js';
