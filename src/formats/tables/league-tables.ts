// Flat tables, made from the log alone. The service and `verify` differ only in their `TableSource`.
import { textsOf, upcast } from '../../domain/events.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { events } from './events.js';
import { examplesFirst } from './examples-first.js';
import { games } from './games.js';
import { moves } from './moves.js';
import type { TableFormat, TableName } from './names.js';
import { players } from './players.js';
import { points } from './points.js';
import { scores } from './scores.js';
import type { Row, Table, TableSource } from './table.js';
import { Words } from './words.js';
import { WRITERS } from './writers.js';

const TABLES: Record<TableName, Table> = { players, games, moves, points, scores, events };
const ROWS_PER_CHUNK = 500;

export class LeagueTables {
  private constructor(
    private readonly source: TableSource,
    private readonly after: number,
    private readonly voided: ReadonlySet<string>,
    private readonly lastNames: ReadonlyMap<string, string | undefined>,
  ) {}

  /** Looks ahead for renames and voids, so that each row can be written as its event goes by, and forgotten. */
  static async of(source: TableSource, after = 0): Promise<LeagueTables> {
    const voided = new Set<string>();
    const lastNames = new Map<string, string | undefined>();
    for await (const page of source.events(['PlayerRenamed', 'GameVoided', 'ScoreVoided'])) {
      const names = await source.texts(
        page.flatMap(({ type, data }) => (type === 'PlayerRenamed' ? data.nameDigest : [])),
      );
      for (const { type, data } of page) {
        if (type === 'PlayerRenamed') lastNames.set(data.playerId, names.get(data.nameDigest));
        else if (type === 'GameVoided') voided.add(data.gameId);
        else if (type === 'ScoreVoided') voided.add(data.scoreId);
      }
    }
    return new LeagueTables(source, after, voided, lastNames);
  }

  /** One table's text, in chunks. */
  async *file(name: TableName, format: TableFormat): AsyncGenerator<string> {
    const { source, after, voided } = this;
    const table = TABLES[name];
    const writer = WRITERS[format](table.columns);
    const rows = (): AsyncIterable<Row> => {
      const words = new Words(this.lastNames);
      return table.rows(this.log(words), { source, words, voided, after });
    };
    const chunk: Row[] = [];
    yield writer.heading;
    for await (const row of examplesFirst(rows, table.sparse ?? []))
      if (chunk.push(row) === ROWS_PER_CHUNK) yield writer.lines(chunk.splice(0));
    yield writer.lines(chunk);
  }

  private async *log(words: Words): AsyncGenerator<LedgerEvent> {
    for await (const page of this.source.events()) {
      words.turnPage(await this.source.texts(page.flatMap(textsOf).map(({ digest }) => digest)));
      for (const stored of page) {
        const event = upcast(stored);
        words.see(event);
        yield event;
      }
    }
  }
}
