import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Sql } from '../database/sql.js';
import { BLANK_REQUEST } from '../ledger/answers.js';
import type { Batch } from '../ledger/batch.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { erasedName } from '../rules/names.js';
import { clearExternalId } from './external-ids.js';
import { reformReleasedAnswers } from './released-answers.js';

export class ErasePlayer extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(ErasePlayer)
export class ErasePlayerHandler implements ICommandHandler<ErasePlayer> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, playerId }: ErasePlayer): Promise<Answer> {
    const run = async (batch: Batch): Promise<object> => {
      await batch.commit({ envelope, command: { type: 'ErasePlayer', playerId } });
      await this.deleteTexts(batch.sql, batch.head.leagueId, playerId);
      await this.blankRequests(batch.sql, batch.head.leagueId, playerId);
      return {};
    };
    return this.ledger.runAlone({ envelope, lock: 'erasure', run });
  }

  private async deleteTexts(sql: Sql, leagueId: number, playerId: string): Promise<void> {
    await sql.query('DELETE FROM texts WHERE league_id = $1 AND $2::uuid = ANY (player_ids)', [
      leagueId,
      playerId,
    ]);
    // A rebuild may be filling another generation, or may have left one behind.
    await sql.query(
      `UPDATE players SET name = $3, lookup = NULL, later = (later::jsonb - 'group')::json WHERE league_id = $1 AND id = $2`,
      [leagueId, playerId, erasedName(playerId)],
    );
    await sql.query(
      'UPDATE names SET sort = NULL, words = NULL, group_lookup = NULL WHERE league_id = $1 AND id = $2',
      [leagueId, playerId],
    );
    await clearExternalId(sql, leagueId, playerId);
  }

  /** The records stay: without them, a late retry would add the player again. */
  private async blankRequests(sql: Sql, leagueId: number, playerId: string): Promise<void> {
    await reformReleasedAnswers(sql, leagueId, playerId);
    await sql.query(
      `UPDATE idempotency_records SET request = decode($3, 'hex')
       WHERE league_id = $1 AND answer LIKE '{"about":%' AND strpos(answer, $2) > 0`,
      [leagueId, playerId, BLANK_REQUEST],
    );
  }
}
