import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { LIMITS } from '../../../domain/limits.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { Note, Private, WholeNumber } from '../../../http/fields.js';
import { saltNote } from '../../../proofs/node/texts.js';
import { PlayerAnswers } from '../player-answers.js';

export class CorrectionDto {
  @WholeNumber(-LIMITS.points, LIMITS.points, {
    description: 'The points to add, or below 0 to take.',
    example: 25,
  })
  delta!: number;

  @Note({ description: 'Why.', example: 'Prize for week 3' })
  note!: string;

  @Private()
  private?: boolean;
}

export class CorrectPoints extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly playerId: string,
    readonly correction: CorrectionDto,
  ) {
    super();
  }
}

@CommandHandler(CorrectPoints)
export class CorrectPointsHandler implements ICommandHandler<CorrectPoints> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
  ) {}

  execute({ context, playerId, correction }: CorrectPoints): Promise<JsonResponse> {
    const text = saltNote(correction.note, correction.private);
    return this.ledger.submit({
      context,
      command: { type: 'CorrectPoints', playerId, delta: correction.delta, noteDigest: text.digest },
      texts: [text],
      ...this.answers.of(playerId, context.caller),
    });
  }
}
