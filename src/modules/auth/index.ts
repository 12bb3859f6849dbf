export { Actors, LABEL_SQL } from './actors.js';
export { AdminKeys } from './admin-keys.js';
export { AuthModule } from './auth.module.js';
export { ByDto } from './dto/key.dto.js';
export { keyHashRow } from './key-hashes.js';
export { newLeagueKey } from './key-secret.js';
export {
  type KeptText,
  keptTextSql,
  mayInspect,
  mayUseExternalIds,
  type Reader,
  textFor,
} from './privacy.js';
