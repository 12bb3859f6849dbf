import { randomUUID } from 'node:crypto';
import { Command, CommandHandler } from '@nestjs/cqrs';
import { saltText } from '../formats/texts.js';
import { Name, Note, WholeNumber } from '../http/fields.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Origin } from '../ledger/submission.js';
import { LIMITS } from '../rules/limits.js';
import { playerAnswer } from './player-body.js';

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

  @Note({ description: "Why. It shows in the player's statement.", example: 'Prize for week 3' })
  note!: string;
}

export class AddPlayer extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(AddPlayer)
export class AddPlayerHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, name }: AddPlayer): Promise<Answer> {
    const playerId = randomUUID();
    const text = saltText(name);
    return this.ledger.submit(origin, {
      command: { type: 'AddPlayer', playerId, nameDigest: text.digest },
      texts: [text],
      answer: playerAnswer(playerId),
    });
  }
}

export class RenamePlayer extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly playerId: string,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RenamePlayer)
export class RenamePlayerHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, playerId, name }: RenamePlayer): Promise<Answer> {
    const text = saltText(name);
    return this.ledger.submit(origin, {
      command: { type: 'RenamePlayer', playerId, nameDigest: text.digest },
      texts: [text],
      answer: playerAnswer(playerId),
    });
  }
}

export class RemovePlayer extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(RemovePlayer)
export class RemovePlayerHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, playerId }: RemovePlayer): Promise<Answer> {
    return this.ledger.submit(origin, { command: { type: 'RemovePlayer', playerId } });
  }
}

export class CorrectPoints extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly playerId: string,
    readonly correction: CorrectionDto,
  ) {
    super();
  }
}

@CommandHandler(CorrectPoints)
export class CorrectPointsHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, playerId, correction: { delta, note } }: CorrectPoints): Promise<Answer> {
    const text = saltText(note);
    return this.ledger.submit(origin, {
      command: { type: 'CorrectPoints', playerId, delta, noteDigest: text.digest },
      texts: [text],
      answer: playerAnswer(playerId),
    });
  }
}
