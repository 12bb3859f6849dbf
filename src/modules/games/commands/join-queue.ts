import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import { commitmentOf } from '../chain/draws.js';
import type { CallerEnvelope } from '../http/caller.js';
import { Slug, WholeNumber } from '../http/fields.js';
import { Ledger } from '../ledger/ledger.js';
import { Dealer } from '../ledger/providers.js';
import type { Answer, Applied } from '../ledger/submission.js';
import type { JsonObject } from '../rules/fields.js';
import { GameSet } from '../rules/game-set.js';
import { LIMITS } from '../rules/limits.js';
import { queueKey } from '../rules/play/queue-key.js';
import { pairedTerms } from '../rules/play/queue.js';
import { invalidField } from '../rules/refusal.js';
import { viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import { seatTaker } from './games.commands.js';
import { OwnJson, SeatDto } from './games.dto.js';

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

export class JoinQueue extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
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
    private readonly dealer: Dealer,
    private readonly games: GameSet,
  ) {}

  execute({ envelope, wish: asked }: JoinQueue): Promise<Answer> {
    const { kind, bid = 0, nonce } = asked;
    const playerId = seatTaker(envelope, asked);
    // With the defaults filled in, so that those who leave them out meet those who name them.
    const {
      rules,
      seats: capacity,
      terms,
    } = pairedTerms({ kind, bid, seats: asked.seats, terms: asked.terms }, { games: this.games });
    if (JSON.stringify(terms ?? {}).length > LIMITS.queueTermsCharacters)
      throw invalidField(
        'terms',
        `terms may have ${LIMITS.queueTermsCharacters} characters of JSON in the queue.`,
      );
    const wish = { kind, rules, bid, capacity, terms };
    const [gameId, seed] = [timeOrderedId(), this.dealer.newSeed()];
    const seatedIn = ({ state, unwritten }: Applied): string =>
      state.queues.get(queueKey(wish)) ??
      unwritten.findLast((change) => change.kind === 'games')?.id ??
      gameId;
    return this.ledger.submit({
      envelope,
      command: { type: 'Queue', gameId, playerId, nonce, commitment: commitmentOf(seed), wish },
      seeds: [{ gameId, seed }],
      ...this.reader.answerOf(seatedIn, viewerOf(envelope.caller, playerId)),
    });
  }
}
