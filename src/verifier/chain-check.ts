import { Type } from '@sinclair/typebox';
import { EVENT_ENVELOPE, type Receipt } from '../domain/event.js';
import { shapeOf } from '../domain/events.js';
import { hex32, isObject, type JsonObject, whole } from '../domain/fields.js';
import { GameOpened } from '../domain/games/bids.js';
import type { GameSet } from '../domain/games/game-set.js';
import { isFirstKind } from '../domain/games/kinds.js';
import { EVENTS, type LedgerEvent } from '../domain/rulebook.js';
import { upcast } from '../domain/upcasters/upcast.js';
import { fits, misfit } from '../formats/check.js';
import { WORD_LISTS } from '../formats/dictionaries.js';
import { eventHash, ZERO_HASH } from '../proofs/node/hashes.js';
import type { Problems } from './problems.js';

const version = whole(1);

/** What a later release may have added, and this one cannot judge. */
function unknownPart(event: LedgerEvent, games: GameSet): string | undefined {
  if (!EVENTS.has(event.type)) return `the event type ${event.type}`;
  if (!shapeOf(event)) return `version ${event.version} of ${event.type}`;
  if (event.type !== GameOpened.type) return undefined;
  const { kind, rules, terms } = upcast(event).data as JsonObject;
  if (typeof kind !== 'string') return undefined;
  if (event.version === 1 && !isFirstKind(kind)) return 'this kind of game';
  if (games.isBuiltIn(kind) && fits(version, rules) && !games.find({ kind, rules }))
    return 'this version of the rules';
  const dictionary = games.isBuiltIn(kind) && isObject(terms) && terms.dictionary;
  return fits(hex32, dictionary) && !(dictionary in WORD_LISTS) ? 'this dictionary' : undefined;
}

/** Checks what needs no rules: each event's form, the numbering, the times, the hashes and the receipts. */
export class ChainCheck {
  head: Receipt = { position: 0, hash: ZERO_HASH };
  events = 0;
  atMs = -Infinity;
  /** An event from a later release was met, and nothing after it can be judged. */
  stopped = false;
  private at = '';
  private readonly receipts: Receipt[];

  constructor(
    private readonly league: string,
    receipts: readonly Receipt[],
    private readonly games: GameSet,
    private readonly problems: Problems,
    private readonly trustsHashes = false,
  ) {
    this.receipts = receipts.toSorted((a, b) => b.position - a.position);
  }

  /** Whether the event is sound enough for the rules to look at. */
  accepts(event: LedgerEvent): boolean {
    if (this.stopped) return false;
    this.events++;
    const expected = this.head.position + 1;
    const field = misfit(EVENT_ENVELOPE, event);
    if (field !== undefined) return this.malformed(expected, field);
    if (event.position !== expected) {
      const found = `Position ${event.position} stands where ${expected} should`;
      this.problems.add(expected, 'wrong-position', `${found}: an event was dropped, repeated or moved.`);
      if (event.position < expected) return false;
    } else if (!this.trustsHashes && !this.isLinked(event)) {
      this.problems.add(expected, 'broken-chain', 'The hash does not fit the event and the hash before it.');
    }
    this.head = { position: event.position, hash: event.hash };
    this.checkReceipts();
    return this.isWellFormed(event);
  }

  finish(claimedHead: Receipt): void {
    if (this.stopped) return;
    const { position, hash } = this.head;
    if (position < claimedHead.position) {
      const ends = `The history ends at ${position}, and should reach ${claimedHead.position}`;
      this.problems.add(position + 1, 'cut-off', `${ends}.`);
    } else if (position > claimedHead.position || hash !== claimedHead.hash) {
      this.problems.add(
        claimedHead.position,
        'wrong-head',
        'The history does not end in the head that it claims.',
      );
    }
    for (const receipt of this.receipts) {
      this.problems.add(
        receipt.position,
        'wrong-receipt',
        `The history ends at ${position}, before this receipt.`,
      );
    }
  }

  private isLinked(event: LedgerEvent): boolean {
    try {
      return eventHash(this.head.hash, event) === event.hash;
    } catch {
      return false; // It has no canonical JSON: a lone surrogate, say.
    }
  }

  private checkReceipts(): void {
    while ((this.receipts.at(-1)?.position ?? Infinity) <= this.head.position) {
      const { position, hash } = this.receipts.pop() ?? this.head;
      if (hash.toLowerCase() === this.head.hash && position === this.head.position) continue;
      const meaning =
        'the history up to here is not the one that the receipt was given for, or the receipt was made up';
      this.problems.add(position, 'wrong-receipt', `The receipt's hash differs: ${meaning}.`);
    }
  }

  private isWellFormed(event: LedgerEvent): boolean {
    const { position } = event;
    const unknown = unknownPart(event, this.games);
    if (unknown !== undefined) {
      this.stopped = true;
      this.problems.add(position, 'too-old', `This playledger is too old to know ${unknown}. Upgrade it.`);
      return false;
    }
    const field =
      event.league === this.league ? misfit(shapeOf(event) ?? Type.Never(), event.data) : 'league';
    if (field !== undefined) return this.malformed(position, field);
    if (event.at === this.at) return true;

    const atMs = Date.parse(event.at);
    if (Number.isNaN(atMs)) return this.malformed(position, 'at');
    if (atMs < this.atMs)
      this.problems.add(position, 'time-goes-back', 'This event is dated before the last.');
    [this.at, this.atMs] = [event.at, atMs];
    return true;
  }

  private malformed(position: number, field: string): false {
    const name = JSON.stringify(field.slice(0, 40));
    this.problems.add(position, 'malformed-event', `The field ${name} is missing, unknown or wrong.`);
    return false;
  }
}
