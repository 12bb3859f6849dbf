import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { PlayerAnswers } from '../../players/index.js';

export class TopUp extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(TopUp)
export class TopUpHandler implements ICommandHandler<TopUp> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
  ) {}

  execute({ context, playerId }: TopUp): Promise<JsonResponse> {
    return this.ledger.submit({
      context,
      command: { type: 'TopUp', playerId },
      ...this.answers.of(playerId, context.caller),
    });
  }
}
