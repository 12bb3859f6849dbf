import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import type { JsonObject } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { Ledger } from '../../../event-store/ledger.js';
import { SeedSource } from '../../../event-store/providers.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { Flag, OneOf, PlayerIds, Slug, WholeNumber } from '../../../http/fields.js';
import { commitmentOf } from '../../../proofs/node/draws.js';
import { OwnJson, SeatDto, seatTaker } from '../dto/acting.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

export class BidDto extends SeatDto {
  @Slug({ description: 'Which game. `/v1/kinds` lists them.', example: 'code-break' })
  kind!: string;

  @WholeNumber(0, LIMITS.bid, {
    description: 'The points at stake. Only a game between players takes 0, a friendly.',
    example: 30,
  })
  bid!: number;

  @Flag({ description: 'Shows the secret to organisers from the start. The log marks it.', optional: true })
  debug?: boolean;

  @WholeNumber(1, LIMITS.seats, {
    description: 'How many will play, in a game that leaves the choice.',
    optional: true,
  })
  seats?: number;

  @OneOf(['english', 'none'], { description: 'Word Zap: `english` by default.', optional: true })
  dictionary?: 'english' | 'none';

  @OwnJson({ description: "The game's own options.", optional: true })
  terms?: JsonObject;

  @PlayerIds(LIMITS.seats, { description: 'The only players who may join.', optional: true })
  invited?: string[];
}

export class PlaceBid extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly bid: BidDto,
  ) {
    super();
  }
}

@CommandHandler(PlaceBid)
export class PlaceBidHandler implements ICommandHandler<PlaceBid> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
    private readonly seedSource: SeedSource,
  ) {}

  execute({ context, bid: body }: PlaceBid): Promise<JsonResponse> {
    const { kind, bid, debug = false, seats, nonce, dictionary, invited } = body;
    const playerId = seatTaker(context, body);
    const terms = dictionary === undefined ? body.terms : { ...body.terms, dictionary };
    // Ids in time order keep a league's games together in every index, and give lists their order.
    const gameId = timeOrderedId();
    const seed = this.seedSource.newSeed();
    return this.ledger.submit({
      context,
      command: {
        type: 'PlaceBid',
        gameId,
        kind,
        playerId,
        bid,
        commitment: commitmentOf(seed),
        debug,
        seats,
        terms,
        nonce,
        invited,
      },
      seeds: [{ gameId, seed }],
      ...this.reader.answerOf(gameId, viewerOf(context.caller, playerId)),
    });
  }
}
