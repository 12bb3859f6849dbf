import { type Static, Type } from '@sinclair/typebox';
import { defineCommand } from '../command.js';
import { defineEvent, theNote } from '../event.js';
import { exactly, hex32, instant, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { changePlayer, isOnBoard, type LeagueState, playerOf } from '../state.js';
import { nameOf, withNote } from '../wording.js';
import { type RunValue, withRun } from './figures.js';
import { ALL_TIME, entryId, FIGURE, type Figure, type ScoreBoard, scoreBoardOf } from './records.js';
import { type Score, SCORE_FIELDS, scoresText, theirEntries } from './runs.js';
import { checkDigits } from './values.js';

const VOID = exactly({
  scoreId: uuid,
  playerId: uuid,
  run: exactly({ position: whole(1), at: instant, metadataDigest: Type.Optional(hex32) }),
  /** `remains` is what the player's other runs come to, if there are any. */
  scores: Type.Array(exactly({ ...SCORE_FIELDS, remains: Type.Optional(FIGURE) }), {
    minItems: 1,
    maxItems: LIMITS.boardsInARun,
  }),
  noteDigest: hex32,
});
export type ScoreVoid = Static<typeof VOID>;

/** One value of one of a player's runs. */
export interface StandingScore extends RunValue {
  board: string;
  period: string;
}

export function scoreNotFound(scoreId: string): Refusal {
  return new Refusal('score-not-found', `There is no run ${scoreId} in this league. Check the id.`);
}

export const ScoreVoided = defineEvent({
  type: 'ScoreVoided',
  shape: VOID,
  refers: theirEntries,
  texts: theNote,
  evolve(state, { playerId, scores }) {
    // Projections see only changes, and must learn that these entries are on no board.
    if (!isOnBoard(playerOf(state, playerId))) changePlayer(state, playerId, {});
    for (const { board, period = ALL_TIME, remains } of scores) {
      const { order } = scoreBoardOf(state, board);
      state.entries.set(entryId(board, period, playerId), {
        board,
        period,
        playerId,
        order,
        figure: remains,
      });
    }
  },
  sentence: (data, page) =>
    withNote(
      `The run in which ${nameOf(data, page)} scored ${scoresText(data.scores)} was voided.`,
      page.texts[data.noteDigest],
    ),
});

function figureOf(terms: ScoreBoard, runs: readonly RunValue[]): Figure | undefined {
  let figure: Figure | undefined;
  for (const run of runs) {
    figure = withRun(terms, figure, run);
    for (const sum of [figure.value, figure.subscore])
      checkDigits(sum, terms, 'Void the later runs first: a sum');
  }
  return figure;
}

/**
 * What voiding a run leaves. `standing` holds the player's scores on its boards that are not voided, the oldest first.
 * No record holds those, so the service reads them from its table, and a replay from the log.
 */
export function voidOf(
  state: LeagueState,
  { scoreId, playerId, noteDigest }: Pick<ScoreVoid, 'scoreId' | 'playerId' | 'noteDigest'>,
  standing: readonly StandingScore[],
): ScoreVoid {
  const voided = standing
    .filter((score) => score.scoreId === scoreId)
    .sort((a, b) => (a.board < b.board ? -1 : 1));
  if (!voided[0]) throw new Refusal('not-voidable', 'This run has been voided already.');
  const { position, at, metadataDigest } = voided[0];
  const scores = voided.map(({ board, period, value, subscore }): Score & { remains?: Figure } => {
    const terms = scoreBoardOf(state, board);
    const others = standing.filter(
      (other) => other.board === board && other.period === period && other.scoreId !== scoreId,
    );
    return {
      board,
      period: period || undefined,
      value,
      decimals: terms.decimals || undefined,
      subscore: subscore || undefined,
      remains: figureOf(terms, others),
    };
  });
  return { scoreId, playerId, run: { position, at, metadataDigest }, scores, noteDigest };
}

const voidScore = defineCommand<{ type: 'VoidScore'; outcome: ScoreVoid }>({
  type: 'VoidScore',
  givenBy: 'organiser',
  needs: ({ outcome }) => theirEntries(outcome),
  *decide(state, { outcome }) {
    if (playerOf(state, outcome.playerId).status === 'erased')
      throw new Refusal('not-voidable', "This run's player was erased, so it is on no board.");
    yield ScoreVoided.of(outcome);
  },
  beginsWith: [ScoreVoided.type],
  recognise: ([first]) => ({ outcome: first.data as ScoreVoid }),
});

export const SCORE_VOIDS = { events: [ScoreVoided], commands: [voidScore] };
