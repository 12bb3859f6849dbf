import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Reader } from '../access/privacy.js';
import type { GradebookFormat, Page, Tournament } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { SheetFormat } from '../formats/sheet.js';
import type { OpenLeague } from '../http/caller.js';
import type { Download } from '../http/downloads.js';
import { OneOf } from '../http/fields.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { checkMayExport, FILES, sheetFile } from '../leaderboard/sheet-files.js';
import { whole } from '../rules/fields.js';
import { TIE_BREAKS } from '../rules/tournaments/standings.js';
import { TournamentReader } from './tournament-reader.js';
import type { TournamentRow } from './tournaments.projection.js';

/** Each may hold thousands of pairings. */
const MOST_ON_A_PAGE = 20;

export class ListTournaments extends Query<Page<Tournament>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(ListTournaments)
export class ListTournamentsHandler implements IQueryHandler<ListTournaments> {
  constructor(
    private readonly database: Database,
    private readonly reader: TournamentReader,
  ) {}

  async execute({ league: { leagueId }, paging }: ListTournaments): Promise<Page<Tournament>> {
    const limit = Math.min(paging.limit, MOST_ON_A_PAGE);
    const rows = await this.database.query<TournamentRow>(
      `SELECT since, state FROM tournaments WHERE ${inUse('tournaments')} AND since < $2 ORDER BY since DESC LIMIT $3`,
      [leagueId, placeOf(paging.cursor, whole()) ?? Number.MAX_SAFE_INTEGER, limit + 1],
    );
    const page = pageOf(rows, limit, ({ since }) => since);
    const items = [];
    for (const { state } of page.items) items.push(await this.reader.body(leagueId, state));
    return { items, next: page.next };
  }
}

export class GetTournament extends Query<Tournament> {
  constructor(
    readonly league: OpenLeague,
    readonly label: string,
  ) {
    super();
  }
}

@QueryHandler(GetTournament)
export class GetTournamentHandler implements IQueryHandler<GetTournament> {
  constructor(private readonly reader: TournamentReader) {}

  async execute({ league: { leagueId }, label }: GetTournament): Promise<Tournament> {
    return this.reader.body(leagueId, await this.reader.record(leagueId, label));
  }
}

export class StandingsDto {
  @OneOf(Object.keys(FILES).filter((format) => format !== 'players.txt'), {
    description: '`csv` by default. The gradebooks are for organisers and auditors.',
    optional: true,
  })
  format: SheetFormat | GradebookFormat = 'csv';
}

export class ExportStandings extends Query<Download> {
  constructor(
    readonly league: OpenLeague,
    readonly label: string,
    readonly format: StandingsDto['format'],
    readonly reader: Reader,
  ) {
    super();
  }
}

@QueryHandler(ExportStandings)
export class ExportStandingsHandler implements IQueryHandler<ExportStandings> {
  constructor(
    private readonly database: Database,
    private readonly reader: TournamentReader,
  ) {}

  async execute({
    league: { leagueId, slug, position },
    label,
    format,
    reader,
  }: ExportStandings): Promise<Download> {
    checkMayExport(format, reader);
    const tournament = await this.reader.record(leagueId, label);
    const [{ standings }, entrants] = [
      await this.reader.body(leagueId, tournament),
      await this.reader.entrants(leagueId, tournament),
    ];
    const sheet = {
      about: { league: slug, position, tournament: label },
      columns: { rank: 'Rank', score: 'Score', ...TIE_BREAKS[tournament.format] },
      rows: standings.map(({ playerId: id, name, rank, score, tieBreaks }) => ({
        id,
        name,
        group: entrants.get(id)?.group,
        figures: [rank, score, ...tieBreaks],
      })),
    };
    const { contentType, fileName } = FILES[format];
    return {
      contentType,
      fileName: fileName.replace(/^\w+/, label),
      position,
      chunks: sheetFile(this.database, leagueId, reader, format, sheet),
    };
  }
}
