import type { Database } from '../../database/database.js';
import { playerIdsOf, textsOf } from '../../domain/events.js';
import { erasedName } from '../../domain/players/names.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { TextRow } from '../../event-store/entities.js';
import { Actors, type KeptText, type Reader, textFor } from '../auth/index.js';
import { namesOf } from '../players/index.js';
import type { EventWords } from './dto/event.dto.js';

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
