import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Sql } from '../../../database/sql.js';
import { Erasures } from '../../../event-store/erasures.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import { BLANK_REQUEST } from '../../../event-store/write/answers.js';
import type { Batch } from '../../../event-store/write/batch.js';

const WITHDRAWN_WARNING = 'This warning was not kept, because a player has been erased since.';

export class ErasePlayer extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(ErasePlayer)
export class ErasePlayerHandler implements ICommandHandler<ErasePlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly erasures: Erasures,
  ) {}

  execute({ context, playerId }: ErasePlayer): Promise<JsonResponse> {
    const run = async (batch: Batch): Promise<object> => {
      await batch.commit({ context, command: { type: 'ErasePlayer', playerId } });
      await this.erasures.erase(batch.sql, batch.head.leagueId, playerId);
      await this.withdrawImportWarnings(batch.sql, batch.head.leagueId);
      // This request's own digest is stored after the others have been blanked.
      if (context.about && context.idempotency) context.idempotency.request = BLANK_REQUEST;
      return {};
    };
    return this.ledger.runAlone({ context, lock: 'erasure', run });
  }

  /** A warning may quote a heading, which can name a player in any spelling. So all of them go. */
  private async withdrawImportWarnings(sql: Sql, leagueId: number): Promise<void> {
    await sql.query(
      `UPDATE idempotency_records SET answer = regexp_replace(answer, $2, $3, 'g')
       WHERE league_id = $1 AND answer LIKE '{"imported":%"message":%'`,
      [leagueId, String.raw`"message":"([^"\\]|\\.)*"`, `"message":"${WITHDRAWN_WARNING}"`],
    );
  }
}
