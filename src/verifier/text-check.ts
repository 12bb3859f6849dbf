import type { TextKind } from '../domain/event.js';
import { subjectsOfText, textsOf } from '../domain/events.js';
import { isObject } from '../domain/fields.js';
import { LIMITS } from '../domain/limits.js';
import { nameFault, noteFault, tidyName } from '../domain/players/names.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import type { LeagueState } from '../domain/state.js';
import { type SaltedText, textDigest } from '../proofs/node/texts.js';
import type { Problems } from './problems.js';

function isRefusedMetadata(text: string): boolean {
  try {
    return text.length > LIMITS.metadataCharacters || !isObject(JSON.parse(text));
  } catch {
    return true;
  }
}

const IS_REFUSED: Record<TextKind, (text: string) => boolean> = {
  name: (text) => nameFault(text) !== undefined || text !== tidyName(text),
  note: (text) => noteFault(text) !== undefined,
  metadata: isRefusedMetadata,
};

/** Checks names and notes against their digests, and that each missing one was erased. */
export class TextCheck {
  /** The texts that fit their digests. */
  readonly texts = new Map<string, string>();
  /** The digests of private notes that the file leaves out. */
  readonly withheld = new Set<string>();
  private readonly forged = new Set<string>();
  private readonly missing: { position: number; playerIds: string[] }[] = [];

  add(salted: SaltedText): void {
    if (textDigest(salted) === salted.digest) this.texts.set(salted.digest, salted.text);
    else this.forged.add(salted.digest);
  }

  /** Called before the event is applied, so that a text unfit to print never becomes a name. */
  see(event: LedgerEvent, state: LeagueState, problems: Problems): void {
    for (const kept of textsOf(event)) this.check(kept, event, state, problems);
  }

  private check(
    { digest, is: what }: { digest: string; is: TextKind },
    event: LedgerEvent,
    state: LeagueState,
    problems: Problems,
  ): void {
    const text = this.texts.get(digest);
    if (this.forged.has(digest)) {
      problems.add(event.position, 'wrong-text', `The ${what} kept for this event does not fit its digest.`);
    } else if (text === undefined) {
      if (what === 'note' && this.withheld.has(digest)) return;
      this.missing.push({ position: event.position, playerIds: subjectsOfText(state, event) });
    } else if (IS_REFUSED[what](text)) {
      this.texts.delete(digest);
      problems.add(event.position, 'wrong-text', `The rules refuse the ${what} of this event.`);
    }
  }

  finish(isErased: (playerId: string) => boolean, problems: Problems): void {
    for (const { position, playerIds } of this.missing) {
      if (playerIds.some(isErased)) continue;
      problems.add(
        position,
        'missing-text',
        'The name or note of this event is gone, and nobody was erased.',
      );
    }
  }
}
