import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import type { JsonObject } from '../../../domain/fields.js';
import { queueKey } from '../../../domain/games/queue-key.js';
import { pairedTerms } from '../../../domain/games/queue.js';
import { LIMITS } from '../../../domain/limits.js';
import { invalidField } from '../../../domain/refusal.js';
import { GamePacer } from '../../../event-store/games/game-pacer.js';
import { Ledger } from '../../../event-store/ledger.js';
import { SeedSource } from '../../../event-store/providers.js';
import type { Applied, JsonResponse } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { Slug, WholeNumber } from '../../../http/fields.js';
import { commitmentOf } from '../../../proofs/node/draws.js';
import { OwnJson, SeatDto, seatTaker } from '../dto/acting.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

export class QueueDto extends SeatDto {
  @Slug({ description: 'Any game that has several seats.', example: 'rock-paper-scissors-duel' })
  kind!: string;

  @WholeNumber(0, LIMITS.bid, { description: 'The points at stake; 0 by default.', optional: true })
  bid?: number;

  @WholeNumber(2, LIMITS.seats, { description: 'How many will play; 2 by default.', optional: true })
  seats?: number;

  @OwnJson({ description: "The game's own options.", optional: true })
  terms?: JsonObject;
}

export class JoinQueue extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly wish: QueueDto,
  ) {
    super();
  }
}

@CommandHandler(JoinQueue)
export class JoinQueueHandler implements ICommandHandler<JoinQueue> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
    private readonly seedSource: SeedSource,
    private readonly pacer: GamePacer,
  ) {}

  async execute({ context, wish: asked }: JoinQueue): Promise<JsonResponse> {
    const { kind, bid = 0, nonce } = asked;
    const playerId = seatTaker(context, asked);
    const offer = { kind, bid, seats: asked.seats, terms: asked.terms };
    // With the defaults filled in, so that those who leave them out meet those who name them.
    const {
      rules,
      seats: capacity,
      terms,
    } = await this.pacer.read(context.league, offer, undefined, () =>
      pairedTerms(offer, { games: this.pacer.games }),
    );
    if (JSON.stringify(terms ?? {}).length > LIMITS.queueTermsCharacters)
      throw invalidField(
        'terms',
        `terms may have ${LIMITS.queueTermsCharacters} characters of JSON in the queue.`,
      );
    const wish = { kind, rules, bid, capacity, terms };
    const [gameId, seed] = [timeOrderedId(), this.seedSource.newSeed()];
    const seatedIn = ({ state, unwritten }: Applied): string =>
      state.queues.get(queueKey(wish)) ??
      unwritten.findLast((change) => change.kind === 'games')?.id ??
      gameId;
    return this.ledger.submit({
      context,
      command: { type: 'JoinQueue', gameId, playerId, nonce, commitment: commitmentOf(seed), wish },
      seeds: [{ gameId, seed }],
      ...this.reader.answerOf(seatedIn, viewerOf(context.caller, playerId)),
    });
  }
}
