import { type Static, Type } from '@sinclair/typebox';
import { type Context, defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, flag, hex32, instant, isObject, matching, orNull, uuid, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { LIMITS } from '../limits.js';
import { playersAndNames } from '../players/name-claims.js';
import { checkNewcomer, PlayerAdded } from '../players/players.js';
import { invalidField, Refusal } from '../refusal.js';
import { eligiblePlayerOf, leagueOf, type LeagueState, type References } from '../state.js';
import { listed, nameOf } from '../wording.js';
import { openPeriod } from './boards.js';
import { withRun } from './figures.js';
import { type Calendar, isPossibleAt, type Period, PERIOD_KINDS, PERIOD_PATTERN } from './periods.js';
import { ALL_TIME, boardLabel, entryId, type ScoreBoard, scoreBoardOf, units } from './records.js';
import { checkDigits, fromUnits, toUnits } from './values.js';

/** What a run's answer said of one board. */
const OUTCOME = exactly({
  board: boardLabel,
  period: Type.Optional(matching(PERIOD_PATTERN)),
  value: Type.Number(),
  rank: whole(1),
  previousRank: orNull(whole(1), 'their rank before the run'),
  improved: flag,
});

export const SCORE_REF_RECORD = {
  record: 'score',
  fields: {
    ref: hex32,
    terms: hex32,
    scoreId: uuid,
    boards: Type.Array(OUTCOME, { maxItems: LIMITS.boardsInARun }),
  },
};

/** `decimals` and `subscore` are left out where they are 0. */
export const SCORE_FIELDS = {
  board: boardLabel,
  period: Type.Optional(matching(PERIOD_PATTERN)),
  value: units,
  decimals: Type.Optional(whole(1, LIMITS.scoreDecimals)),
  subscore: Type.Optional(units),
};

/** The first score of a period says when that ends. */
const SCORE = exactly({ ...SCORE_FIELDS, endsAt: Type.Optional(instant) });
export type Score = Static<typeof SCORE>;

export function theirEntries({
  playerId,
  scores,
}: {
  playerId: string;
  scores: readonly Score[];
}): References {
  return {
    players: [playerId],
    scoreBoards: scores.map(({ board }) => board),
    entries: scores.map(({ board, period }) => entryId(board, period, playerId)),
  };
}

export function scoresText(scores: readonly Score[]): string {
  return listed(scores.map(({ board, value, decimals }) => `${fromUnits(value, decimals)} on "${board}"`));
}

export const ScoreRecorded = defineEvent({
  type: 'ScoreRecorded',
  shape: exactly({
    scoreId: uuid,
    playerId: uuid,
    scores: Type.Array(SCORE, { minItems: 1, maxItems: LIMITS.boardsInARun }),
    metadataDigest: Type.Optional(hex32),
  }),
  refers: theirEntries,
  texts: ({ metadataDigest }) => [{ is: 'metadata', digest: metadataDigest }],
  evolve(state, { scoreId, playerId, scores, metadataDigest }, { position, atMs }) {
    const at = new Date(atMs).toISOString();
    for (const { board, period = ALL_TIME, endsAt, value, subscore = 0 } of scores) {
      const [terms, id] = [scoreBoardOf(state, board), entryId(board, period, playerId)];
      const run = { scoreId, position, at, value, subscore, metadataDigest };
      const figure = withRun(terms, state.entries.get(id)?.figure, run);
      state.entries.set(id, { board, period, playerId, order: terms.order, figure });
      if (endsAt !== undefined) openPeriod(state, board, { period, endsAt });
    }
  },
  sentence: (data, page) => `${nameOf(data, page)} scored ${scoresText(data.scores)}.`,
});

/** Why a run's metadata is refused, worded to follow "metadata". */
export function metadataFault(metadata: unknown): string | undefined {
  if (isObject(metadata) && JSON.stringify(metadata).length <= LIMITS.metadataCharacters) return undefined;
  return `must be a JSON object of up to ${LIMITS.metadataCharacters.toLocaleString('en')} characters`;
}

export interface GivenScore {
  board: string;
  value: number;
  subscore?: number;
}

export interface RecordScore {
  type: 'RecordScore';
  scoreId: string;
  playerId: string;
  /** The run adds its player, under this name. */
  nameDigest?: string;
  scores: readonly GivenScore[];
  metadataDigest?: string;
  /** Its ref has been recorded, so it does nothing. */
  isRecorded?: boolean;
}

function periodFor(terms: ScoreBoard, { calendar, replay, nowMs }: Context): Partial<Period> | undefined {
  const { board, period: kind, open, ended } = terms;
  if (kind === undefined) return undefined;
  if (open) return { period: open.period };
  const recorded = ScoreRecorded.dataOf(replay?.next)?.scores.find((score) => score.board === board);
  const { period = '', endsAt = '' } = recorded ?? calendar?.({ period: kind, ended }) ?? {};
  if (period > (ended ?? '') && isPossibleAt(kind, { period, endsAt }, nowMs)) return { period, endsAt };
  throw new Error(`No time zone gives ${board} that period at this time.`);
}

function checkTaken(
  { board, closed, decimals, min = -Infinity, max = Infinity }: ScoreBoard,
  value: number,
): void {
  if (closed)
    throw new Refusal(
      'board-closed',
      `${board} is closed and takes no new scores. An organiser can reopen it.`,
    );
  if (value >= min && value <= max) return;
  const bound = value < min ? `below ${fromUnits(min, decimals)}` : `above ${fromUnits(max, decimals)}`;
  throw new Refusal(
    'limit-exceeded',
    `${board} takes no value ${bound}, and this is ${fromUnits(value, decimals)}.`,
  );
}

function scoreOf(state: LeagueState, given: GivenScore, playerId: string, context: Context): Score {
  const { board, subscore = 0 } = given;
  const terms = scoreBoardOf(state, board);
  const value = toUnits(given.value, terms, 'scores');
  checkTaken(terms, value);
  const score: Score = { board, ...periodFor(terms, context), value };
  if (terms.decimals > 0) score.decimals = terms.decimals;
  if (subscore !== 0) score.subscore = subscore;
  const sum =
    terms.keep === 'sum' ? state.entries.get(entryId(board, score.period, playerId))?.figure : undefined;
  checkDigits(value + (sum?.value ?? 0), terms, 'A sum');
  checkDigits(subscore + (sum?.subscore ?? 0), terms, 'A subscore');
  return score;
}

/** A board that is missing may yet be made before this command's turn, with any kind of period. */
function possiblePeriods(state: LeagueState, board: string, calendar?: Calendar): (string | undefined)[] {
  const terms = state.scoreBoards.get(board);
  if (!terms) return [ALL_TIME, ...PERIOD_KINDS.map((period) => calendar?.({ period }).period)];
  const { period, open, ended } = terms;
  return [period && (open ?? calendar?.({ period, ended }))?.period];
}

const recordScore = defineCommand<RecordScore>({
  type: 'RecordScore',
  givenBy: 'organiser',
  alsoBy: 'scorer',
  needs: ({ playerId, nameDigest, scores }, texts) => ({
    scoreBoards: scores.map(({ board }) => board),
    ...(nameDigest === undefined
      ? { players: [playerId] }
      : playersAndNames([{ playerId, nameDigest }], texts)),
  }),
  *thenNeeds(state, { playerId, scores }, calendar) {
    yield {
      entries: scores.flatMap(({ board }) =>
        possiblePeriods(state, board, calendar).map((period) => entryId(board, period, playerId)),
      ),
    };
  },
  *decide(state, command, context) {
    if (command.isRecorded) return;
    const { scoreId, playerId, nameDigest, metadataDigest } = command;
    if (new Set(command.scores.map(({ board }) => board)).size < command.scores.length)
      throw invalidField('scores', 'scores may name each board once. Send another run for another value.');
    checkLeagueOpen(state, 'scores');
    if (nameDigest !== undefined) {
      checkNewcomer(state, { playerId, nameDigest });
      yield PlayerAdded.of({ playerId, nameDigest, points: leagueOf(state).startingPoints });
    }
    eligiblePlayerOf(state, playerId);
    const scores = command.scores.map((given) => scoreOf(state, given, playerId, context));
    yield ScoreRecorded.of({ scoreId, playerId, scores, metadataDigest });
  },
  endsWith: [ScoreRecorded.type],
  recognise(events) {
    const data = ScoreRecorded.dataOf(events.at(-1));
    if (!data) return undefined;
    const scores = data.scores.map(({ board, value, decimals, subscore }) => ({
      board,
      value: fromUnits(value, decimals),
      subscore,
    }));
    return { ...data, scores, nameDigest: PlayerAdded.dataOf(events[0])?.nameDigest };
  },
});

export const RUNS = { events: [ScoreRecorded], commands: [recordScore], backupRecords: [SCORE_REF_RECORD] };
