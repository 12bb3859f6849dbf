import { type SaltedText, textDigest } from '../formats/texts.js';
import { digestOf, type LedgerEvent, playerIdsOf } from '../rules/events.js';
import { nameFault, noteFault, tidyName } from '../rules/names.js';
import type { LeagueState } from '../rules/state.js';
import type { Problems } from './problems.js';

/** The players whose erasure deletes the name or note of this event. */
export function subjectsOfText(state: LeagueState, event: LedgerEvent): string[] {
  if (event.type !== 'GameVoided') return playerIdsOf(event);
  return state.games.get(event.data.gameId)?.seats.map(({ playerId }) => playerId) ?? [];
}

/** Checks names and notes against their digests, and that each missing one was erased. */
export class TextCheck {
  /** The texts that fit their digests. */
  readonly texts = new Map<string, string>();
  private readonly forged = new Set<string>();
  private readonly missing: { position: number; playerIds: string[] }[] = [];

  add(salted: SaltedText): void {
    if (textDigest(salted) === salted.digest) this.texts.set(salted.digest, salted.text);
    else this.forged.add(salted.digest);
  }

  /** Called before the event is applied, so that a text unfit to print never becomes a name. */
  see(event: LedgerEvent, state: LeagueState, problems: Problems): void {
    const digest = digestOf(event);
    if (digest === undefined) return;
    const text = this.texts.get(digest);
    const isName = 'nameDigest' in event.data;
    const what = isName ? 'name' : 'note';
    if (this.forged.has(digest)) {
      problems.add(event.position, 'wrong-text', `The ${what} kept for this event does not fit its digest.`);
    } else if (text === undefined) {
      this.missing.push({ position: event.position, playerIds: subjectsOfText(state, event) });
    } else if (isName ? (nameFault(text) ?? text !== tidyName(text)) : noteFault(text)) {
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
