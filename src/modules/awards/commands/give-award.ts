import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { sha256 } from '../chain/hashes.js';
import { saltText } from '../chain/texts.js';
import type { Player } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { CallerEnvelope } from '../http/caller.js';
import { Note, Text, WholeNumber } from '../http/fields.js';
import type { Batch } from '../ledger/batch.js';
import { GuardedWrite } from '../ledger/guarded-write.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer } from '../ledger/submission.js';
import { PlayerAnswers } from '../players/player-answers.js';
import { LIMITS } from '../rules/limits.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import { AwardRefRow } from './award-refs.js';

export class AwardDto {
  @Text(1, LIMITS.refCharacters, {
    description: 'Your own name for the award. It pays once in a league, for good.',
    example: 'run-20481',
  })
  ref!: string;

  @WholeNumber(0, LIMITS.points, {
    description: 'Points to add. Give this or `best`.',
    optional: true,
    example: 50,
  })
  points?: number;

  @WholeNumber(0, LIMITS.points, {
    description: "A score, to which the player's points are raised if they are lower.",
    optional: true,
  })
  best?: number;

  @Note({ description: 'Every reader sees it.', optional: true })
  note?: string;
}

export class GiveAward extends Command<{ answer: Answer; wasPaid: boolean }> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly playerId: string,
    readonly award: AwardDto,
  ) {
    super();
  }
}

@CommandHandler(GiveAward)
export class GiveAwardHandler implements ICommandHandler<GiveAward> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
    private readonly database: Database,
  ) {}

  async execute({
    envelope,
    playerId,
    award: { ref: name, points, best, note },
  }: GiveAward): Promise<{ answer: Answer; wasPaid: boolean }> {
    if ((points === undefined) === (best === undefined))
      throw invalidField('points', 'Give points or best, and not both.');
    const [ref, terms] = [sha256(name), sha256(JSON.stringify([playerId, points, best]))];
    const text = note === undefined ? undefined : saltText(note);
    const { answer, storedAs } = this.answers.of(playerId, envelope.caller);
    let wasPaid = false;

    const run = async (batch: Batch): Promise<Player> => {
      const [paid] = await this.database.table(AwardRefRow).find(batch.sql, batch.head, [{ ref }]);
      if (paid && paid.terms !== terms)
        throw new Refusal(
          'idempotency-key-reused',
          'This ref came with another player or amount. Use a new ref.',
        );
      wasPaid = paid !== undefined;
      if (paid) {
        await batch.cache.load(batch.sql, { players: [playerId] });
      } else {
        await batch.run({
          envelope,
          command: { type: 'Award', playerId, points, best, noteDigest: text?.digest },
          texts: text && [text],
        });
        await new GuardedWrite(this.database, batch.head)
          .insert(AwardRefRow, [{ ref, terms, position: batch.head.position }])
          .run(batch.sql);
      }
      return answer(batch.applied);
    };
    return {
      answer: await this.ledger.runAlone({ envelope, lock: 'write', about: [playerId], storedAs, run }),
      wasPaid,
    };
  }
}

export class TopUp extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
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

  execute({ envelope, playerId }: TopUp): Promise<Answer> {
    return this.ledger.submit({
      envelope,
      command: { type: 'TopUp', playerId },
      ...this.answers.of(playerId, envelope.caller),
    });
  }
}
