import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { TextRow } from '../../../event-store/entities.js';
import { GamePacer } from '../../../event-store/games/game-pacer.js';
import { eventPages } from '../../../event-store/log.js';
import { LeagueTables } from '../../../formats/tables/league-tables.js';
import { TABLE_FORMATS, type TableFormat, type TableName } from '../../../formats/tables/names.js';
import type { TableSource } from '../../../formats/tables/table.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Download, NDJSON } from '../../../http/downloads.js';
import { OneOf } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { type Reader, textFor } from '../../auth/index.js';
import { MoveTeller } from '../../games/index.js';
import { PeriodDto, PositionResolver } from '../../leagues/index.js';
import { externalIdsOf } from '../../players/index.js';

const CONTENT_TYPES: Record<TableFormat, string> = { csv: 'text/csv; charset=utf-8', ndjson: NDJSON };

export class TableDto extends PeriodDto {
  @OneOf(TABLE_FORMATS, { description: '`csv` by default.', optional: true })
  format?: TableFormat;
}

type TableFile = Download & { chunks: AsyncIterable<string> };

export class GetTable extends queryOf<
  TableFile,
  { league: OpenLeague; name: TableName; wanted: TableDto; reader: Reader; signal: AbortSignal }
>() {}

@QueryHandler(GetTable)
export class GetTableHandler implements IQueryHandler<GetTable> {
  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly pacer: GamePacer,
    private readonly teller: MoveTeller,
  ) {}

  async execute(query: GetTable): Promise<TableFile> {
    const { league, name, wanted } = query;
    const { format = 'csv' } = wanted;
    const { from, to } = await this.positions.periodOf(league, wanted);
    const source = this.sourceOf(query, to.position);
    async function* chunks(): AsyncGenerator<string> {
      yield* (await LeagueTables.of(source, from.position)).file(name, format);
    }
    return {
      contentType: CONTENT_TYPES[format],
      fileName: `${league.slug}-${to.position}-${name}.${format}`,
      position: to.position,
      chunks: chunks(),
    };
  }

  private sourceOf({ league, reader, signal }: GetTable, upTo: number): TableSource {
    const { database, pacer, teller } = this;
    const { leagueId, slug } = league;
    return {
      async *events(types) {
        for (const type of types ?? [undefined]) {
          for await (const page of eventPages(database, league, { upTo, type })) {
            signal.throwIfAborted();
            yield page;
          }
        }
      },
      async texts(digests) {
        const keys = digests.map((digest) => ({ digest }));
        const kept = await database.table(TextRow).find(database, { leagueId }, keys);
        const readable = kept.filter((text) => textFor(reader, text) !== undefined);
        return new Map(readable.map(({ digest, text }) => [digest, text]));
      },
      externalIds: (playerIds) => externalIdsOf(database, leagueId, reader, playerIds),
      unseal: (game) => pacer.read(slug, 'moves', game, () => teller.told(game).map(({ move }) => move)),
    };
  }
}
