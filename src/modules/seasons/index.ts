export { inUtc, WrittenInstant } from './dto/written-instant.js';
export { SeasonsModule } from './seasons.module.js';
