import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { invalidField } from '../../../domain/refusal.js';
import { figureText } from '../../../domain/tournaments/shares.js';
import { tieBreaksOf } from '../../../domain/tournaments/standings.js';
import type { GradebookFormat } from '../../../formats/shapes.js';
import type { SheetFormat } from '../../../formats/sheet.js';
import { renderTrf } from '../../../formats/trf.js';
import type { OpenLeague } from '../../../http/caller.js';
import type { Download } from '../../../http/downloads.js';
import { OneOf } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import type { Reader } from '../../auth/index.js';
import { checkMayExport, FILES, sheetFile } from '../../leaderboard/index.js';
import type { Tournament } from '../dto/tournament.dto.js';
import { TournamentReader } from '../tournament-reader.js';

export class StandingsDto {
  @OneOf([...Object.keys(FILES).filter((format) => format !== 'players.txt'), 'trf'], {
    description:
      '`csv` by default. The gradebooks are for organisers and auditors. `trf` is FIDE’s report file, TRF-16.',
    optional: true,
  })
  format: SheetFormat | GradebookFormat | 'trf' = 'csv';
}

export class ExportStandings extends queryOf<
  Download,
  { league: OpenLeague; label: string; format: StandingsDto['format']; reader: Reader }
>() {}

function trfOf(tournament: Tournament, seeding: readonly string[]): string[] {
  const { label, title = label, format, gamesPerPairing, plannedRounds, rounds, standings } = tournament;
  if (tournament.seats > 2 || tournament.scoring === 'scores')
    throw invalidField(
      'format',
      `A TRF file holds games of two players that give 1, ½ or 0, and this tournament ${tournament.seats > 2 ? `has tables of ${tournament.seats}` : "is ranked by its games' scores"}. Ask for csv or json.`,
    );
  const pairings = rounds.flatMap((round) => round.pairings);
  if (gamesPerPairing > 1 || pairings.some(({ points }) => points.reduce((a, b) => a + b, 0) > 1))
    throw invalidField(
      'format',
      'A TRF file holds one game a round, and this tournament has pairings of several. Ask for csv or json.',
    );
  const standingOf = new Map(standings.map((standing) => [standing.playerId, standing]));
  return renderTrf({
    title,
    format,
    // A checker would count the rounds that an early end left out as missed by everybody.
    plannedRounds: tournament.status === 'finished' ? rounds.length : plannedRounds,
    players: seeding.flatMap((id) => standingOf.get(id) ?? []),
    rounds: rounds.map((round) => ({
      absent: round.absent,
      pairings: round.pairings.map(({ playerIds, points, decided, forfeited }) => ({
        playerIds,
        points: decided || points.some(Boolean) ? points : undefined,
        forfeited: forfeited.length > 0,
      })),
    })),
  });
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
    if (format === 'trf')
      return {
        contentType: 'text/plain; charset=utf-8',
        fileName: `${label}.trf`,
        position,
        chunks: trfOf(await this.reader.body(leagueId, tournament), tournament.playerIds),
      };
    const [{ standings }, entrants] = [
      await this.reader.body(leagueId, tournament),
      await this.reader.entrants(leagueId, tournament),
    ];
    const sheet = {
      about: { league: slug, position, tournament: label },
      columns: { rank: 'Rank', score: 'Score', ...tieBreaksOf(tournament) },
      wordings: { score: figureText, buchholz: figureText },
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
