export { type BackupOptions, Backups, type MovedLeague } from './backups/backups.js';
export { type RestoredLeague, type RestoreOptions, Restores } from './backups/restores.js';
export { HistoryModule } from './history.module.js';
export type { EventPage } from './dto/event.dto.js';
export { ListEvents } from './queries/list-events.js';
