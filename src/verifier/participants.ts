import { type By, byOf } from '../rules/actors.js';
import type { Actor } from '../rules/event.js';
import { KeyIssued } from '../rules/keys.js';
import { erasedName } from '../rules/names.js';
import { keyIdOf } from '../rules/rights.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import type { Journal } from './journal.js';

/** Who the players and the actors of a replay are. */
export class Cast {
  private readonly labelDigests = new Map<string, string>();

  constructor(private readonly journal: Journal) {}

  note(events: readonly LedgerEvent[]): void {
    for (const event of events) {
      const key = KeyIssued.dataOf(event);
      if (key?.labelDigest) this.labelDigests.set(key.keyId, key.labelDigest);
    }
  }

  /** The latest, so ask once the replay has ended. */
  nameOf(playerId: string): string {
    return this.journal.players.get(playerId)?.name ?? erasedName(playerId);
  }

  by(actor: Actor): By {
    const keyId = keyIdOf(actor) ?? '';
    return byOf(
      actor,
      this.journal.keys.get(keyId)?.role,
      this.journal.texts.get(this.labelDigests.get(keyId) ?? ''),
    );
  }
}
