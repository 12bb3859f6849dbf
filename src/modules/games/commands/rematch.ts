import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import { rematchFor } from '../../../domain/games/challenges.js';
import { LIMITS } from '../../../domain/limits.js';
import { Ledger } from '../../../event-store/ledger.js';
import { SeedSource } from '../../../event-store/providers.js';
import type { Applied, JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { WholeNumber } from '../../../http/fields.js';
import { commitmentOf } from '../../../proofs/node/draws.js';
import { SeatDto, seatTaker } from '../dto/acting.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

export class RematchDto extends SeatDto {
  @WholeNumber(0, LIMITS.bid, {
    description: "The most to stake. It is never more than the last game's bid, or than the players can pay.",
    optional: true,
  })
  bid?: number;
}

export class Rematch extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly endedId: string,
    readonly wish: RematchDto,
  ) {
    super();
  }
}

@CommandHandler(Rematch)
export class RematchHandler implements ICommandHandler<Rematch> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
    private readonly seedSource: SeedSource,
  ) {}

  execute({ context, endedId, wish }: Rematch): Promise<JsonResponse> {
    const { bid, nonce } = wish;
    const playerId = seatTaker(context, wish);
    const [gameId, seed] = [timeOrderedId(), this.seedSource.newSeed()];
    const seatedIn = ({ state, unwritten }: Applied): string =>
      rematchFor(state, { endedId, playerId })?.id ??
      unwritten.findLast((change) => change.kind === 'games')?.id ??
      gameId;
    return this.ledger.submit({
      context,
      command: { type: 'Rematch', endedId, gameId, playerId, bid, nonce, commitment: commitmentOf(seed) },
      seeds: [{ gameId, seed }],
      ...this.reader.answerOf(seatedIn, viewerOf(context.caller, playerId)),
    });
  }
}
