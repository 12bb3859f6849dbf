export { CreateLeague } from './commands/create-league.js';
export { PagedPeriodDto, PeriodDto } from './dto/period.dto.js';
export { LeaguesModule } from './leagues.module.js';
export { Leagues, readLeague } from './leagues.js';
export { PositionResolver } from './position-resolver.js';
export { countAbove, countAboveSql, playerCountSql } from './ranks.js';
export { snapshotOf, SnapshotRow } from './snapshots.projection.js';
