export { ActingDto, OwnJson, seatTaker } from './dto/acting.dto.js';
export { gameSearchSql } from './game-search.js';
export { GamesModule } from './games.module.js';
export { GameRow } from './games.projection.js';
export { ModuleCheck } from './module-check.js';
