import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { LeaderboardModule } from '../leaderboard/index.js';
import { PlayersModule } from '../players/index.js';
import { ChangeBoardHandler } from './commands/change-board.js';
import { CreateBoardHandler } from './commands/create-board.js';
import { RecordScoreHandler } from './commands/record-score.js';
import { VoidScoreHandler } from './commands/void-score.js';
import { SCORE_COUNTS } from './counts.projection.js';
import { ENTRY_ROWS } from './entries.projection.js';
import { PeriodEnds } from './period-ends.js';
import { GetPlayerScoresHandler } from './queries/get-player-scores.js';
import { ListScoresHandler } from './queries/list-scores.js';
import { ScoreBoards } from './score-boards.js';
import { SCORE_BOARD_ROWS } from './score-boards.projection.js';
import { ScoreReadsController } from './score-reads.controller.js';
import { SCORE_REFS } from './score-refs.js';
import { SCORE_ROWS } from './scores.projection.js';
import { ScoringController } from './scoring.controller.js';

@Module({
  imports: [PlayersModule, LeaderboardModule],
  controllers: [ScoringController, ScoreReadsController],
  providers: [
    CreateBoardHandler,
    ChangeBoardHandler,
    RecordScoreHandler,
    VoidScoreHandler,
    PeriodEnds,
    ScoreBoards,
    ListScoresHandler,
    GetPlayerScoresHandler,
  ],
})
@Owns({
  projections: [SCORE_BOARD_ROWS, ENTRY_ROWS, SCORE_COUNTS, SCORE_ROWS],
  tables: [SCORE_REFS],
  dueWork: [PeriodEnds],
})
export class ScoresModule {}
