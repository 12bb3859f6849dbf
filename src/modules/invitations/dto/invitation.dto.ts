import { ID, INSTANT, Maybe, Shown } from '../../../http/answer-fields.js';
import { Player } from '../../players/index.js';
export class Invitation {
  @Shown(ID) id!: string;
  @Shown(0) uses!: number;
  @Maybe('7B') group?: string;
  @Maybe(30) maxUses?: number;
  @Maybe(INSTANT) expiresAt?: string;
  @Maybe('K7M-Q2X-9PD', 'Shown once, when issued.') code?: string;
}

export class Joined {
  @Shown('main') league!: string;
  @Shown(Player) player!: Player;
  @Maybe('pl_main_…', 'Left out of a repeat, if an organiser has revoked the first.') key?: string;
}
