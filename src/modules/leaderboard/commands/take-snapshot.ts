import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { At as ApiAt } from '../../../formats/shapes.js';
import type { OpenLeague } from '../../../http/caller.js';
import { At, Slug } from '../../../http/fields.js';
import { PositionResolver } from '../../leagues/index.js';
import { snapshotFacts } from '../snapshot-facts.js';
import { WholeBoards } from '../whole-boards.js';

export class SnapshotDto {
  @Slug({ description: 'It is in the chain, and can never be erased.', example: 'week-3' })
  label!: string;

  @At()
  at?: ApiAt;
}

export class TakeSnapshot extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly league: OpenLeague,
    readonly wanted: SnapshotDto,
  ) {
    super();
  }
}

@CommandHandler(TakeSnapshot)
export class TakeSnapshotHandler implements ICommandHandler<TakeSnapshot> {
  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly boards: WholeBoards,
    private readonly ledger: Ledger,
  ) {}

  /** The board is read before the command is queued: the past does not change, and nobody has to wait. */
  async execute({ context, league, wanted: { label, at } }: TakeSnapshot): Promise<JsonResponse> {
    const point = await this.positions.pointOf(league, at);
    const { position } = point;
    const rows = await this.boards.at(league, position);
    const snapshot = await snapshotFacts(this.database, league.leagueId, label, position, rows);
    return this.ledger.submit({
      context,
      command: { type: 'TakeSnapshot', snapshot },
      answer: () => ({ ...snapshot, at: point.at }),
    });
  }
}
