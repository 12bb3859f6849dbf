import { ApiSchema } from '@nestjs/swagger';
import type { By } from '../../../domain/keys/actors.js';
import { KEY_ROLES, type KeyRole } from '../../../domain/state.js';
import { choice, ID, INSTANT, Maybe, nullable, Shown } from '../../../http/answer-fields.js';
import type { Role } from '../../../http/caller.js';
export class Me {
  @Shown(choice(['admin', ...KEY_ROLES], 'player')) role!: Role;
  @Shown(nullable('main'), '`null` for the admin.') league!: string | null;
  @Shown(nullable(ID)) playerId!: string | null;
  @Shown('http://127.0.0.1:3000', 'Where people reach this service, for sign-in links.') publicUrl!: string;
}

export class Key {
  @Shown(ID) id!: string;
  @Shown(choice(KEY_ROLES)) role!: KeyRole;
  @Shown(INSTANT) issuedAt!: string;
  @Maybe(ID) playerId?: string;
  @Maybe('Ms Lee') label?: string;
  @Maybe(true, 'A scorer that may use external ids.') externalIds?: boolean;
  @Maybe(INSTANT) expiresAt?: string;
  @Maybe(INSTANT) revokedAt?: string;
  @Maybe('pl_main_…', 'Shown once, when issued.') key?: string;
}

@ApiSchema({ name: 'By' })
export class ByDto implements By {
  @Shown(choice(['admin', 'system', ...KEY_ROLES])) role!: By['role'];
  @Maybe(ID) keyId?: string;
  @Maybe('Ms Lee') label?: string;
}
