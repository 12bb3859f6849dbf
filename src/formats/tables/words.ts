import type { Actor } from '../../domain/event.js';
import { playerIdsOf } from '../../domain/events.js';
import { type By, byOf } from '../../domain/keys/actors.js';
import { erasedName } from '../../domain/players/names.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { eventSentence } from '../../domain/sentences.js';

/** Names, notes and actors, for one pass through the log. Of the notes it holds only those of the current page. */
export class Words {
  private texts: Record<string, string> = {};
  private readonly namesSoFar = new Map<string, string | undefined>();
  private formerName?: string;
  private readonly keys = new Map<Actor, By>();

  /** `lastNames` has the last name of each player who was renamed, so that all their rows bear the same. */
  constructor(private readonly lastNames: ReadonlyMap<string, string | undefined>) {}

  turnPage(texts: ReadonlyMap<string, string>): void {
    this.texts = Object.fromEntries(texts);
  }

  see({ type, data }: LedgerEvent): void {
    if (type === 'PlayerAdded' || type === 'PlayerImported' || type === 'PlayerRenamed') {
      this.formerName = this.namesSoFar.get(data.playerId);
      this.namesSoFar.set(data.playerId, this.text(data.nameDigest));
    } else if (type === 'KeyIssued') {
      const actor = `key:${data.keyId}` as const;
      this.keys.set(actor, byOf(actor, data.role, this.text(data.labelDigest)));
    }
  }

  text(digest: string | undefined): string | undefined {
    return digest === undefined ? undefined : this.texts[digest];
  }

  name(playerId: string): string {
    return this.lastNames.get(playerId) ?? this.namesSoFar.get(playerId) ?? erasedName(playerId);
  }

  by(actor: Actor): By {
    return this.keys.get(actor) ?? byOf(actor);
  }

  /** Of the event that was seen last. It asks no game's module, so it is the same wherever it is made. */
  sentence(event: LedgerEvent): string {
    return eventSentence(event, {
      texts: this.texts,
      names: Object.fromEntries(playerIdsOf(event).map((id) => [id, this.name(id)])),
      formerNames: this.formerName === undefined ? undefined : { [event.position]: this.formerName },
      actors: { [event.actor]: this.by(event.actor) },
    });
  }
}
