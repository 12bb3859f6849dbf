import type { Actor } from '../domain/event.js';
import { type By, byOf } from '../domain/keys/actors.js';
import { KeyIssued } from '../domain/keys/keys.js';
import { erasedName } from '../domain/players/names.js';
import { keyIdOf } from '../domain/rights.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import type { TrackedState } from '../domain/tracked-state.js';

/** Who the players and the actors of a replay are. */
export class Participants {
  private readonly labelDigests = new Map<string, string>();

  constructor(private readonly state: TrackedState) {}

  note(events: readonly LedgerEvent[]): void {
    for (const event of events) {
      const key = KeyIssued.dataOf(event);
      if (key?.labelDigest) this.labelDigests.set(key.keyId, key.labelDigest);
    }
  }

  /** A player's latest name, so ask once the replay has ended. */
  nameOf(playerId: string): string {
    return this.state.players.get(playerId)?.name ?? erasedName(playerId);
  }

  by(actor: Actor): By {
    const keyId = keyIdOf(actor) ?? '';
    return byOf(
      actor,
      this.state.keys.get(keyId)?.role,
      this.state.texts.get(this.labelDigests.get(keyId) ?? ''),
    );
  }
}
