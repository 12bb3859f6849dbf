import { Actors } from '../access/actors.js';
import { type KeptText, type Reader, textFor } from '../access/privacy.js';
import type { EventWords } from '../client/contract.js';
import type { Database } from '../database/database.js';
import { TextRow } from '../ledger/entities.js';
import { namesOf } from '../players/player-body.js';
import { playerIdsOf, textsOf } from '../rules/events.js';
import { erasedName } from '../rules/names.js';
import type { LedgerEvent } from '../rules/rulebook.js';

/** The texts, names and actors of some events. They are read once, and then given to each reader as their rights allow. */
export class Glossary {
  private constructor(
    private readonly texts: ReadonlyMap<string, KeptText>,
    private readonly names: ReadonlyMap<string, string>,
    private readonly actors: Actors,
  ) {}

  static async of(database: Database, leagueId: number, events: readonly LedgerEvent[]): Promise<Glossary> {
    const digests = events.flatMap(textsOf).map(({ digest }) => ({ digest }));
    const texts = await database.table(TextRow).find(database, { leagueId }, digests);
    return new Glossary(
      new Map(texts.map((text) => [text.digest, text])),
      await namesOf(database, leagueId, events.flatMap(playerIdsOf)),
      await Actors.find(
        database,
        leagueId,
        events.map(({ actor }) => actor),
      ),
    );
  }

  wordsFor(reader: Reader, events: readonly LedgerEvent[]): EventWords {
    const words: EventWords = { texts: {}, names: {}, actors: {} };
    for (const event of events) {
      for (const { digest } of textsOf(event)) {
        const text = textFor(reader, this.texts.get(digest));
        if (text !== undefined) words.texts[digest] = text;
      }
      for (const id of playerIdsOf(event)) words.names[id] = this.names.get(id) ?? erasedName(id);
      words.actors[event.actor] ??= this.actors.by(event.actor, reader);
    }
    return words;
  }
}
