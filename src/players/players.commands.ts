import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { saltText } from '../chain/texts.js';
import { Name, Note, Private, WholeNumber } from '../http/fields.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { LIMITS } from '../rules/limits.js';
import { PlayerAnswers } from './player-answers.js';

export class NameDto {
  @Name({ description: 'Unique in the league, whatever the letter case.', example: 'Ada King' })
  name!: string;
}

export class CorrectionDto {
  @WholeNumber(-LIMITS.points, LIMITS.points, {
    description: 'The points to add, or below 0 to take.',
    example: 25,
  })
  delta!: number;

  @Note({ description: 'Why. Every reader sees it, unless it is `private`.', example: 'Prize for week 3' })
  note!: string;

  @Private()
  private?: boolean;
}

export class AddPlayer extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(AddPlayer)
export class AddPlayerHandler implements ICommandHandler<AddPlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
  ) {}

  execute({ envelope, name }: AddPlayer): Promise<Answer> {
    const playerId = randomUUID();
    const text = saltText(name);
    return this.ledger.submit({
      envelope,
      command: { type: 'AddPlayer', playerId, nameDigest: text.digest },
      texts: [text],
      ...this.answers.of(playerId),
    });
  }
}

export class RenamePlayer extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly playerId: string,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RenamePlayer)
export class RenamePlayerHandler implements ICommandHandler<RenamePlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
  ) {}

  execute({ envelope, playerId, name }: RenamePlayer): Promise<Answer> {
    const text = saltText(name);
    return this.ledger.submit({
      envelope,
      command: { type: 'RenamePlayer', playerId, nameDigest: text.digest },
      texts: [text],
      ...this.answers.of(playerId),
    });
  }
}

export class RemovePlayer extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(RemovePlayer)
export class RemovePlayerHandler implements ICommandHandler<RemovePlayer> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, playerId }: RemovePlayer): Promise<Answer> {
    return this.ledger.submit({ envelope, command: { type: 'RemovePlayer', playerId } });
  }
}

export class CorrectPoints extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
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

  execute({ envelope, playerId, correction }: CorrectPoints): Promise<Answer> {
    const text = saltText(correction.note, correction.private);
    return this.ledger.submit({
      envelope,
      command: { type: 'CorrectPoints', playerId, delta: correction.delta, noteDigest: text.digest },
      texts: [text],
      ...this.answers.of(playerId),
    });
  }
}
