import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import { v7 as timeOrderedId } from 'uuid';
import { type SaltedText, saltText } from '../chain/texts.js';
import type { Side } from '../client/contract.js';
import { fits } from '../formats/check.js';
import type { CallerEnvelope } from '../http/caller.js';
import { openApiOf } from '../http/event-schemas.js';
import { Field, Ids, Note, Slug } from '../http/fields.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer } from '../ledger/submission.js';
import { exactly, uuid, whole } from '../rules/fields.js';
import { LIMITS } from '../rules/limits.js';
import { nameFault } from '../rules/names.js';
import { viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';

const SIDES = Type.Array(
  exactly({
    playerIds: Type.Array(uuid, { minItems: 1, maxItems: LIMITS.seats }),
    place: whole(1, LIMITS.seats),
    score: Type.Optional(Type.String({ maxLength: LIMITS.scoreCharacters })),
  }),
  { minItems: 2, maxItems: LIMITS.seats },
);

function faultOfSides(sides: unknown): string | undefined {
  if (!fits(SIDES, sides))
    return `must be 2 to ${LIMITS.seats} of {playerIds, place, score?}, with places from 1 to ${LIMITS.seats} and each score a text of at most ${LIMITS.scoreCharacters} characters`;
  const fault = sides.map(({ score }) => (score === undefined ? undefined : nameFault(score))).find(Boolean);
  return fault && `has a score that ${fault}`;
}

export class ResultDto {
  @Slug({ description: "One of the league's `outsideGames`.", example: 'chess' })
  kind!: string;

  @Field(
    {
      description: 'Place 1 is best, and equal places tie.',
      example: ['0b9d6c1e', '5c2e7a90'].map((id, index) => ({
        playerIds: [`${id}-52f3-4a7e-9c41-7d2f8e5a3b60`],
        place: index + 1,
      })),
    },
    { schema: openApiOf(SIDES), fault: faultOfSides },
  )
  sides!: Side[];

  @Note({ description: 'Every reader sees it.', optional: true })
  note?: string;

  @Slug({ description: 'The label of the tournament whose game it is.', optional: true })
  tournament?: string;

  @Ids(2, {
    description: 'For an organiser, in a tournament: those who did not come. The game is then not rated.',
    optional: true,
  })
  forfeited?: string[];
}

export class RecordResult extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly result: ResultDto,
  ) {
    super();
  }
}

@CommandHandler(RecordResult)
export class RecordResultHandler implements ICommandHandler<RecordResult> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({
    envelope,
    result: { kind, sides: given, note, tournament, forfeited },
  }: RecordResult): Promise<Answer> {
    const gameId = timeOrderedId();
    const texts: SaltedText[] = [];
    const digestOf = (text?: string): string | undefined =>
      text === undefined ? undefined : texts[texts.push(saltText(text)) - 1]?.digest;
    const sides = given.map(({ playerIds, place, score }) => ({
      playerIds,
      place,
      scoreDigest: digestOf(score),
    }));
    return this.ledger.submit({
      envelope,
      command: {
        type: 'EnterResult',
        gameId,
        kind,
        sides,
        noteDigest: digestOf(note),
        tournament,
        forfeited: forfeited?.length ? forfeited : undefined,
      },
      texts,
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller)),
    });
  }
}

export class AnswerReport extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly gameId: string,
    readonly type: 'ConfirmResult' | 'RejectResult',
  ) {
    super();
  }
}

@CommandHandler(AnswerReport)
export class AnswerReportHandler implements ICommandHandler<AnswerReport> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ envelope, gameId, type }: AnswerReport): Promise<Answer> {
    return this.ledger.submit({
      envelope,
      command: { type, gameId },
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller)),
    });
  }
}
