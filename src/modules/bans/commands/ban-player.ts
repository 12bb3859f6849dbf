import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext, OpenLeague } from '../../../http/caller.js';
import { Note, Private } from '../../../http/fields.js';
import { saltNote } from '../../../proofs/node/texts.js';

/** A command's events are limited. Any further tournament leaves a banned player out when it starts. */
const MOST_WITHDRAWALS = 500;

// The rules look at each of these again. It is read as text because JSON operators refuse a NUL in a game's terms.
const ENTERED = `SELECT label FROM tournaments
  WHERE ${inUse('tournaments')} AND state::text LIKE '%"status":"open"%' AND strpos(state::text, $2) > 0
  LIMIT ${MOST_WITHDRAWALS}`;

export class BanDto {
  @Note({ description: 'Why.', example: 'Sent times that no car can drive' })
  note!: string;

  @Private()
  private?: boolean;
}

export class BanPlayer extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly league: OpenLeague,
    readonly playerId: string,
    readonly ban: BanDto,
  ) {
    super();
  }
}

@CommandHandler(BanPlayer)
export class BanPlayerHandler implements ICommandHandler<BanPlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  async execute({ context, league, playerId, ban }: BanPlayer): Promise<JsonResponse> {
    const text = saltNote(ban.note, ban.private);
    const open = await this.database.query<{ label: string }>(ENTERED, [league.leagueId, playerId]);
    return this.ledger.submit({
      context,
      command: {
        type: 'BanPlayer',
        playerId,
        noteDigest: text.digest,
        entered: open.map(({ label }) => label),
      },
      texts: [text],
    });
  }
}
