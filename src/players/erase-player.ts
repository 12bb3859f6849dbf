import { Command, CommandHandler } from '@nestjs/cqrs';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { BLANK_REQUEST, type StoredAnswer } from '../ledger/answers.js';
import type { Batch } from '../ledger/batch.js';
import { IdempotencyRow } from '../ledger/entities.js';
import { Ledger } from '../ledger/ledger.js';
import { Statement } from '../ledger/statement.js';
import type { Answer, Origin } from '../ledger/submission.js';
import { erasedName } from '../rules/names.js';
import { summary } from '../rules/standing.js';

/**
 * Only a Player or a Game holds a name. The request's digest goes too where the request held a name or a note,
 * since guesses could be tried against it.
 */
function withoutName<Stored extends StoredAnswer>(record: Stored, playerId: string): Stored {
  const name = erasedName(playerId);
  const body = JSON.parse(record.answer) as Api.Player | Api.Game | Api.Key;
  if ('seats' in body)
    body.seats = body.seats.map((seat) => (seat.playerId === playerId ? { ...seat, name } : seat));
  else if ('summary' in body) Object.assign(body, { name, summary: summary({ ...body, name }) });
  const heldText = 'summary' in body || ('seats' in body && body.status === 'voided');
  return { ...record, request: heldText ? BLANK_REQUEST : record.request, answer: JSON.stringify(body) };
}

export class ErasePlayer extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(ErasePlayer)
export class ErasePlayerHandler {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  execute({ origin, playerId }: ErasePlayer): Promise<Answer> {
    const run = async (batch: Batch): Promise<object> => {
      await batch.commit(origin, { command: { type: 'ErasePlayer', playerId } });
      await this.deleteTexts(batch.sql, batch.head.leagueId, playerId);
      await this.blankAnswers(batch, playerId);
      return {};
    };
    return this.ledger.runAlone({ origin, lock: 'erasure', run });
  }

  private async deleteTexts(sql: Sql, leagueId: number, playerId: string): Promise<void> {
    await sql.query('DELETE FROM texts WHERE league_id = $1 AND $2::uuid = ANY (player_ids)', [
      leagueId,
      playerId,
    ]);
    // A rebuild may be filling another generation, or may have left one behind.
    await sql.query('UPDATE players SET name = $3, lookup = NULL WHERE league_id = $1 AND id = $2', [
      leagueId,
      playerId,
      erasedName(playerId),
    ]);
  }

  /** The records stay: without them, a late retry would add the player again. */
  private async blankAnswers({ sql, head }: Batch, playerId: string): Promise<void> {
    const table = this.database.table(IdempotencyRow);
    for await (const records of table.pages(sql, head.leagueId, 'key', { answer: playerId })) {
      const blanked = records.map((record) => withoutName(record, playerId));
      await new Statement(this.database, head).insert(IdempotencyRow, blanked, 'replace').run(sql);
    }
  }
}
