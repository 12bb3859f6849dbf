import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { isObject, type JsonObject } from '../../../domain/fields.js';
import { LIMITS, SLUG_PATTERN } from '../../../domain/limits.js';
import { Refusal } from '../../../domain/refusal.js';
import { type GivenScore, metadataFault } from '../../../domain/scores/runs.js';
import type { JsonResponse, StoredForm, Submission } from '../../../event-store/submission.js';
import { JSON_OBJECT } from '../../../http/answer-fields.js';
import type { CallerContext } from '../../../http/caller.js';
import { Field, Name, PlayerIdAsSent, Text } from '../../../http/fields.js';
import { sha256 } from '../../../proofs/node/hashes.js';
import { saltText } from '../../../proofs/node/texts.js';
import { ExternalPlayers, type Subject } from '../../players/index.js';
import type { RecordedRun, RunOutcome } from '../dto/run.dto.js';
import { outcomesOf } from '../outcomes.js';
import { ScoreRefRow } from '../score-refs.js';

const SCORE_SCHEMA = {
  type: 'object',
  required: ['board', 'value'],
  additionalProperties: false,
  properties: {
    board: { type: 'string', pattern: SLUG_PATTERN.source },
    value: { type: 'number' },
    subscore: {
      type: 'integer',
      description: 'It breaks ties, in the direction of the value. 0 by default.',
    },
  },
};

function scoreFault(score: unknown): string | undefined {
  if (!isObject(score)) return 'must hold objects, each with a board and a value';
  const { board, value, subscore = 0, ...others } = score;
  if (Object.keys(others).length > 0) return 'takes only the fields board, value and subscore';
  if (typeof board !== 'string' || !SLUG_PATTERN.test(board))
    return 'must give each board as 1 to 64 of a-z, 0-9 and -';
  if (!Number.isFinite(value)) return `must give a number as the value on ${board}`;
  return Number.isInteger(subscore) ? undefined : `must give a whole number as the subscore on ${board}`;
}

function scoresFault(scores: unknown): string | undefined {
  if (!Array.isArray(scores) || scores.length === 0 || scores.length > LIMITS.boardsInARun)
    return `must be a list of 1 to ${LIMITS.boardsInARun} scores`;
  return scores.map(scoreFault).find(Boolean);
}

export class RunDto {
  @PlayerIdAsSent({ description: 'Whose run it is.', example: 'ext:u1' })
  playerId!: string;

  @Name({
    description: 'With it, an unknown `ext:` id adds a player. A name that is taken gets a number.',
    optional: true,
    example: 'Alex',
  })
  name?: string;

  @Text(1, LIMITS.refCharacters, {
    description: 'Your own name for the run. It is recorded once in a league, for good.',
    optional: true,
    example: 'run-881',
  })
  ref?: string;

  @Field(
    {
      description: `Up to ${LIMITS.metadataCharacters} characters of JSON, which every reader sees.`,
      optional: true,
    },
    { schema: JSON_OBJECT, fault: metadataFault },
  )
  metadata?: JsonObject;

  @Field(
    {
      description: 'Its value on each board. All are recorded, or none.',
      example: [{ board: 'level-1', value: 61.532 }],
    },
    {
      schema: { type: 'array', items: SCORE_SCHEMA, minItems: 1, maxItems: LIMITS.boardsInARun },
      fault: scoresFault,
    },
  )
  scores!: GivenScore[];
}

export class RecordScore extends Command<{ answer: JsonResponse; wasRecorded: boolean }> {
  constructor(
    readonly context: CallerContext,
    readonly run: RunDto,
  ) {
    super();
  }
}

type KeptRun = RecordedRun & { wasRecorded?: boolean };

/** A ref's row is made before its run's ranks are known. This settles once it has them. */
const ranking = new WeakMap<RunOutcome[], Promise<unknown>>();

function termsOf(playerId: string, scores: readonly GivenScore[]): string {
  const values = scores.map(({ board, value, subscore = 0 }) => `${board} ${value} ${subscore}`);
  return sha256([playerId, ...values.sort()].join('\n'));
}

@CommandHandler(RecordScore)
export class RecordScoreHandler implements ICommandHandler<RecordScore> {
  constructor(private readonly players: ExternalPlayers) {}

  async execute({ context, run }: RecordScore): Promise<{ answer: JsonResponse; wasRecorded: boolean }> {
    const { scores, metadata } = run;
    const scoreId = randomUUID();
    const text = metadata && saltText(JSON.stringify(metadata));
    const key =
      run.ref === undefined ? undefined : { entity: ScoreRefRow, field: 'ref', value: sha256(run.ref) };
    let wasRecorded = false;
    // `wasRecorded` decides the status, so it is stored with the answer and read back for a repeat.
    const storedAs: StoredForm<RecordedRun, KeptRun> = {
      form: 'run',
      keep: (body) => (wasRecorded ? { ...body, wasRecorded } : body),
      fill: ({ wasRecorded: atFirst = false, ...body }) => {
        wasRecorded = atFirst;
        return Promise.resolve(body);
      },
    };

    const submissionFor = ({ playerId, nameDigest }: Subject): Submission<RecordedRun, KeptRun> => {
      const command = {
        type: 'RecordScore',
        scoreId,
        playerId,
        nameDigest,
        scores,
        metadataDigest: text?.digest,
      } as const;
      const submission: Submission<RecordedRun, KeptRun> = {
        context,
        command,
        texts: text && [text],
        storedAs,
        answer: async (applied) => ({ id: scoreId, playerId, boards: await outcomesOf(applied) }),
      };
      if (!key) return submission;
      submission.reads = [key];
      submission.revise = (rows) => {
        const [first, terms] = [rows.get(key), termsOf(playerId, scores)];
        if (first && first.terms !== terms)
          throw new Refusal(
            'idempotency-key-reused',
            'This ref came with another player or other scores. Use a new ref.',
          );
        wasRecorded = first !== undefined;
        const row = first ?? { ref: key.value, terms, scoreId, boards: [] as RunOutcome[] };
        const { boards } = row;
        return {
          command: { ...command, isRecorded: wasRecorded },
          rows: [{ entity: ScoreRefRow, row }],
          async answer(applied) {
            if (!first)
              ranking.set(
                boards,
                outcomesOf(applied).then((outcomes) => boards.push(...outcomes)),
              );
            await ranking.get(boards);
            return { id: row.scoreId, playerId, boards };
          },
        };
      };
      return submission;
    };
    return { answer: await this.players.submit(context, run, submissionFor), wasRecorded };
  }
}
