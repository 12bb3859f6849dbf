export { ActingDto, OwnJson, seatTaker } from './dto/acting.dto.js';
export { type GameSearch, gameSearchSql } from './game-search.js';
export { GameTimelines } from './game-timelines.js';
export { GamesModule } from './games.module.js';
export { type FoundGame, GAME_ROWS, GameRow, gamesOfRows } from './games.projection.js';
export { ModuleCheck } from './module-check.js';
export { MoveTeller } from './move-teller.js';
