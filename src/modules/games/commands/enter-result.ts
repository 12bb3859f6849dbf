import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import { v7 as timeOrderedId } from 'uuid';
import { exactly, uuid, whole } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { nameFault } from '../../../domain/players/names.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import { fits } from '../../../formats/check.js';
import type { CallerContext } from '../../../http/caller.js';
import { openApiOf } from '../../../http/event-schemas.js';
import { Field, NamesPlayers, Note, PlayerIds, Private, Slug } from '../../../http/fields.js';
import { saltNote, saltText } from '../../../proofs/node/texts.js';
import type { Side } from '../dto/game.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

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
  @NamesPlayers()
  sides!: Side[];

  @Note({ description: 'A remark on the game.', optional: true })
  note?: string;

  @Private()
  private?: boolean;

  @Slug({ description: 'The label of the tournament whose game it is.', optional: true })
  tournament?: string;

  @PlayerIds(2, {
    description: 'For an organiser, in a tournament: those who did not come. The game is then not rated.',
    optional: true,
  })
  forfeited?: string[];
}

export class EnterResult extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly result: ResultDto,
  ) {
    super();
  }
}

@CommandHandler(EnterResult)
export class EnterResultHandler implements ICommandHandler<EnterResult> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({
    context,
    result: { kind, sides: given, note, private: isPrivate, tournament, forfeited },
  }: EnterResult): Promise<JsonResponse> {
    const gameId = timeOrderedId();
    const scores = given.map(({ score }) => (score === undefined ? undefined : saltText(score)));
    const text = note === undefined ? undefined : saltNote(note, isPrivate);
    const texts = [...scores, text].filter((each) => each !== undefined);
    const sides = given.map(({ playerIds, place }, side) => ({
      playerIds,
      place,
      scoreDigest: scores[side]?.digest,
    }));
    return this.ledger.submit({
      context,
      command: {
        type: 'EnterResult',
        gameId,
        kind,
        sides,
        noteDigest: text?.digest,
        tournament,
        forfeited: forfeited?.length ? forfeited : undefined,
      },
      texts,
      ...this.reader.answerOf(gameId, viewerOf(context.caller), texts),
    });
  }
}
