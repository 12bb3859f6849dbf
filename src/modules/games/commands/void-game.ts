import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { Flag, Note, Private } from '../../../http/fields.js';
import { saltNote } from '../../../proofs/node/texts.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

export class VoidDto {
  @Note({ description: 'Why.', example: 'Played on the wrong account' })
  note!: string;

  @Private()
  private?: boolean;

  @Flag({
    description: 'Takes back only what each player has available, and passes over removed players.',
    optional: true,
  })
  partial?: boolean;
}

export class VoidGame extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly gameId: string,
    readonly voiding: VoidDto,
  ) {
    super();
  }
}

@CommandHandler(VoidGame)
export class VoidGameHandler implements ICommandHandler<VoidGame> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ context, gameId, voiding }: VoidGame): Promise<JsonResponse> {
    const text = saltNote(voiding.note, voiding.private);
    return this.ledger.submit({
      context,
      command: { type: 'VoidGame', gameId, noteDigest: text.digest, partial: voiding.partial },
      texts: [text],
      ...this.reader.answerOf(gameId, viewerOf(context.caller)),
    });
  }
}
