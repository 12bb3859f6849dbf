import type { Actor } from '../event.js';
import { keyIdOf } from '../rights.js';
import type { KeyRole } from '../state.js';
import { oneLine } from '../wording.js';

/** Who did something. */
export interface By {
  role: KeyRole | 'admin' | 'system';
  keyId?: string;
  label?: string;
}

/** Only a forged history has a key with no role. */
export function byOf(actor: Actor, role: KeyRole = 'player', label?: string): By {
  const keyId = keyIdOf(actor);
  return keyId === undefined ? { role: actor as 'admin' | 'system' } : { role, keyId, label };
}

/** An actor in words, such as "Ms Lee (organiser)", or "an organiser (key 1a2b3c4d)". */
export function actorText({ role, keyId = '', label }: By): string {
  if (role === 'admin') return 'the admin';
  if (role === 'system') return 'the service';
  if (label !== undefined) return `${oneLine(label)} (${role})`;
  return `${/^[aeiou]/.test(role) ? 'an' : 'a'} ${role} (key ${keyId.slice(0, 8)})`;
}

/** A player's key acts only as its player, whom the sentence names already. */
export function withActor(sentence: string, by: By | undefined): string {
  return !by || by.role === 'player' ? sentence : `${sentence} By ${actorText(by)}.`;
}
