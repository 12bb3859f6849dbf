import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { LIMITS } from '../../../domain/limits.js';
import { invalidField, Refusal } from '../../../domain/refusal.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse, StoredForm } from '../../../event-store/submission.js';
import type { CallerContext } from '../../../http/caller.js';
import { Note, Private, Text, WholeNumber } from '../../../http/fields.js';
import { sha256 } from '../../../proofs/node/hashes.js';
import { saltNote } from '../../../proofs/node/texts.js';
import { type KeptPlayer, type Player, PlayerAnswers } from '../../players/index.js';
import { AwardRefRow } from '../award-refs.js';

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

  @Note({ description: 'Why.', optional: true })
  note?: string;

  @Private()
  private?: boolean;
}

export class GiveAward extends Command<{ answer: JsonResponse; wasPaid: boolean }> {
  constructor(
    readonly context: CallerContext,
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
  ) {}

  async execute({
    context,
    playerId,
    award: { ref: name, points, best, note, private: isPrivate },
  }: GiveAward): Promise<{ answer: JsonResponse; wasPaid: boolean }> {
    if ((points === undefined) === (best === undefined))
      throw invalidField('points', 'Give points or best, and not both.');
    const [ref, terms] = [sha256(name), sha256(JSON.stringify([playerId, points, best]))];
    const text = note === undefined ? undefined : saltNote(note, isPrivate);
    const { answer, storedAs: asPlayer } = this.answers.of(playerId, context.caller);
    let wasPaid = false;
    // `wasPaid` decides the status, so it is stored with the answer and read back for a repeat.
    const storedAs: StoredForm<Player, KeptPlayer & { wasPaid?: boolean }> = {
      form: asPlayer.form,
      keep: (body) => ({ ...asPlayer.keep(body), wasPaid: wasPaid || undefined }),
      fill: ({ wasPaid: atFirst = false, ...kept }, league, receipt) => {
        wasPaid = atFirst;
        return asPlayer.fill(kept, league, receipt);
      },
    };

    const command = { type: 'GiveAward', playerId, points, best, noteDigest: text?.digest } as const;
    const key = { entity: AwardRefRow, field: 'ref', value: ref };
    const response = await this.ledger.submit({
      context,
      command,
      texts: text && [text],
      rows: [{ entity: AwardRefRow, row: { ref, terms } }],
      reads: [key],
      revise(rows) {
        const paid = rows.get(key);
        if (paid && paid.terms !== terms)
          throw new Refusal(
            'idempotency-key-reused',
            'This ref came with another player or amount. Use a new ref.',
          );
        wasPaid = paid !== undefined;
        return { command: { ...command, isPaid: wasPaid } };
      },
      answer,
      storedAs,
    });
    return { answer: response, wasPaid };
  }
}
