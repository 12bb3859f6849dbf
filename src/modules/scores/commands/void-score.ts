import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { inIndexOrder } from '../../../database/index-order.js';
import type { Sql } from '../../../database/sql.js';
import type { RowOf } from '../../../database/table.js';
import type { JsonObject } from '../../../domain/fields.js';
import { fromUnits } from '../../../domain/scores/values.js';
import { scoreNotFound, type StandingScore, voidOf } from '../../../domain/scores/voids.js';
import { TextRow } from '../../../event-store/entities.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse, StoredForm } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { Note, Private } from '../../../http/fields.js';
import { saltNote } from '../../../proofs/node/texts.js';
import type { Run } from '../dto/run.dto.js';
import { ScoreRow } from '../scores.projection.js';

export class ScoreVoidDto {
  @Note({ description: 'Why.', example: 'Nobody drives this lap in 3 seconds.' })
  note!: string;

  @Private()
  private?: boolean;
}

export class VoidScore extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly scoreId: string,
    readonly reason: ScoreVoidDto,
  ) {
    super();
  }
}

const OF_PLAYER = inIndexOrder(
  `SELECT * FROM scores WHERE ${inUse('scores')} AND player_id BETWEEN $2 AND $2`,
  'player_id, run',
);

/** The player's scores on the boards and in the periods of the run at $3. */
const STANDING = `SELECT run AS position, board, period, value, subscore, at, score_id AS "scoreId", metadata_digest AS "metadataDigest"
  FROM ${OF_PLAYER} theirs WHERE voided IS NULL AND board || ' ' || period = ANY (ARRAY(
    SELECT board || ' ' || period FROM scores WHERE ${inUse('scores')} AND run = $3)) ORDER BY run`;

async function standingBeside(
  { sql, head }: Batch,
  { playerId, run }: RowOf<ScoreRow>,
): Promise<StandingScore[]> {
  const rows = await sql.query<StandingScore>(STANDING, [head.leagueId, playerId, run]);
  // The column is NULL where an event leaves the field out.
  for (const row of rows) row.metadataDigest ??= undefined;
  return rows;
}

/** It runs alone, because it reads the player's runs from their table. */
@CommandHandler(VoidScore)
export class VoidScoreHandler implements ICommandHandler<VoidScore> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  execute({ context, scoreId, reason }: VoidScore): Promise<JsonResponse> {
    const note = saltNote(reason.note, reason.private);
    const about: string[] = [];
    const run = async (batch: Batch): Promise<Run> => {
      const { sql, head, cache } = batch;
      const found = await this.find(sql, head.leagueId, scoreId);
      const { playerId, at } = found;
      const standing = await standingBeside(batch, found);
      await cache.load(sql, { scoreBoards: [...new Set(standing.map(({ board }) => board))] });
      const outcome = voidOf(cache.state, { scoreId, playerId, noteDigest: note.digest }, standing);
      await batch.run({ context, command: { type: 'VoidScore', outcome }, texts: [note] });
      about.push(playerId);
      const scores = outcome.scores.map(({ board, period, value, decimals, subscore }) => ({
        board,
        period,
        value: fromUnits(value, decimals),
        subscore,
      }));
      const metadata = await this.metadataOf(sql, head.leagueId, found);
      return { id: scoreId, playerId, position: found.run, at, scores, metadata, voided: true };
    };
    const storedAs: StoredForm<Run, Run> = {
      form: 'voided-run',
      keep: ({ metadata, ...kept }) => kept,
      fill: async ({ voided, ...kept }, { leagueId }) => {
        const found = await this.find(this.database, leagueId, scoreId);
        return { ...kept, metadata: await this.metadataOf(this.database, leagueId, found), voided };
      },
    };
    return this.ledger.runAlone({ context, lock: 'write', about, storedAs, run });
  }

  private async find(sql: Sql, leagueId: number, scoreId: string): Promise<RowOf<ScoreRow>> {
    const [found] = await this.database.table(ScoreRow).find(sql, { leagueId }, [{ scoreId }]);
    if (!found) throw scoreNotFound(scoreId);
    return found;
  }

  private async metadataOf(
    sql: Sql,
    leagueId: number,
    { metadataDigest: digest }: RowOf<ScoreRow>,
  ): Promise<JsonObject | undefined> {
    const [kept] = await this.database.table(TextRow).find(sql, { leagueId }, digest ? [{ digest }] : []);
    return kept && (JSON.parse(kept.text) as JsonObject);
  }
}
