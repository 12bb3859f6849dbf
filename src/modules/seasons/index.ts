export { inUtc, WrittenInstant } from './dto/written-instant.js';
export { ListSeasons } from './queries/list-seasons.js';
export { SeasonsModule } from './seasons.module.js';
