import { defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, isSameJson, matching } from '../fields.js';
import { LIMITS } from '../limits.js';
import { POINTS_BOARD } from '../players/standing.js';
import { invalidField, Refusal } from '../refusal.js';
import { changeLeague, leagueOf, type LeagueState, type References } from '../state.js';
import { listed, oneLine } from '../wording.js';
import { type Period, PERIOD_PATTERN } from './periods.js';
import { BOARD_TERMS, boardLabel, type BoardTerms, scoreBoardOf } from './records.js';
import { fromUnits, toUnits } from './values.js';

export const DEFAULT_TERMS = { order: 'high', keep: 'best', decimals: 0, show: 'number' } as const;

/** `min` and `max` are decimal values. `null` takes one off. */
export interface BoardChanges {
  title?: string | null;
  min?: number | null;
  max?: number | null;
  closed?: boolean;
}

type FixedTerms = Pick<BoardTerms, 'order' | 'keep' | 'period' | 'decimals' | 'show'>;

function theBoard({ board }: { board: string }): References {
  return { scoreBoards: [board] };
}

function termsText({ title, order, keep, period, decimals, min, max, closed }: BoardTerms): string {
  const kept = { best: 'best run', latest: 'latest run', sum: 'sum of runs' }[keep];
  const terms = [
    `ranks each player's ${kept}, ${order}est first`,
    period && `is ${period}`,
    title && `has the title "${oneLine(title)}"`,
    min !== undefined && `takes no less than ${fromUnits(min, decimals)}`,
    max !== undefined && `takes no more than ${fromUnits(max, decimals)}`,
    closed && 'is closed',
  ];
  return listed(terms.filter((term) => typeof term === 'string'));
}

export const BoardCreated = defineEvent({
  type: 'BoardCreated',
  shape: BOARD_TERMS,
  refers: theBoard,
  creates: 'scoreBoards',
  evolve(state, terms) {
    state.scoreBoards.set(terms.board, terms);
    changeLeague(state, { scoreBoards: (leagueOf(state).scoreBoards ?? 0) + 1 });
  },
  sentence: (terms) => `The score board "${terms.board}" was created: it ${termsText(terms)}.`,
});

export const BoardChanged = defineEvent({
  type: 'BoardChanged',
  shape: BOARD_TERMS,
  refers: theBoard,
  evolve(state, terms) {
    const { open, ended } = scoreBoardOf(state, terms.board);
    state.scoreBoards.set(terms.board, { ...terms, open, ended });
  },
  sentence: (terms) => `The score board "${terms.board}" was changed: it ${termsText(terms)}.`,
});

function countPeriodEnd(state: LeagueState, endsAt: string, by: number): void {
  const { [endsAt]: before = 0, ...ends } = leagueOf(state).periodEnds ?? {};
  if (before + by > 0) ends[endsAt] = before + by;
  changeLeague(state, { periodEnds: Object.keys(ends).length > 0 ? ends : undefined });
}

export function openPeriod(state: LeagueState, label: string, open: Period): void {
  state.scoreBoards.set(label, { ...scoreBoardOf(state, label), open });
  countPeriodEnd(state, open.endsAt, 1);
}

export const PeriodEnded = defineEvent({
  type: 'PeriodEnded',
  shape: exactly({ board: boardLabel, period: matching(PERIOD_PATTERN) }),
  refers: theBoard,
  evolve(state, { board: label, period }) {
    const { open, ...board } = scoreBoardOf(state, label);
    state.scoreBoards.set(label, { ...board, ended: period });
    if (open) countPeriodEnd(state, open.endsAt, -1);
  },
  sentence: ({ board, period }) => `The period ${period} of the score board "${board}" ended.`,
});

function withChanges(before: BoardTerms, changes: BoardChanges): BoardTerms {
  const [min, max] = (['min', 'max'] as const).map((field) => {
    const given = changes[field];
    if (given === undefined) return before[field];
    return given === null ? undefined : toUnits(given, before, field);
  });
  if (min !== undefined && max !== undefined && min > max)
    throw invalidField('min', 'min must not be above max.');
  const { title = before.title, closed = before.closed } = changes;
  return { ...before, title: title ?? undefined, min, max, closed };
}

function changesTo({ title, min, max, closed, decimals }: BoardTerms): BoardChanges {
  const given = (units?: number): number | null => (units === undefined ? null : fromUnits(units, decimals));
  return { title: title ?? null, min: given(min), max: given(max), closed };
}

const createBoard = defineCommand<
  { type: 'CreateBoard'; board: string } & Partial<FixedTerms> & BoardChanges
>({
  type: 'CreateBoard',
  givenBy: 'organiser',
  needs: theBoard,
  *decide(state, command, { games, replay }) {
    const { board, period, order = DEFAULT_TERMS.order, keep = DEFAULT_TERMS.keep } = command;
    const { decimals = DEFAULT_TERMS.decimals, show = DEFAULT_TERMS.show } = command;
    const { outsideGames, scoreBoards = 0 } = leagueOf(state);
    // A replay may know games that the service did not run.
    const isGame =
      outsideGames.some(({ kind }) => kind === board) || (!replay && games.latest(board) !== undefined);
    if (isGame || board === POINTS_BOARD || state.scoreBoards.get(board))
      throw new Refusal(
        'board-exists',
        `The label ${board} is taken by a board or a game. Choose another label.`,
      );
    if (scoreBoards >= LIMITS.scoreBoards)
      throw new Refusal(
        'limit-exceeded',
        'A league may have at most 1,000 score boards. Use another league.',
      );
    yield BoardCreated.of(
      withChanges({ board, order, keep, period, decimals, show, closed: false }, command),
    );
  },
  beginsWith: [BoardCreated.type],
  recognise([first]) {
    const terms = BoardCreated.dataOf(first);
    return terms && { ...terms, ...changesTo(terms) };
  },
});

const changeBoard = defineCommand<{ type: 'ChangeBoard'; board: string } & BoardChanges>({
  type: 'ChangeBoard',
  givenBy: 'organiser',
  needs: theBoard,
  *decide(state, command) {
    const { open, ended, ...before } = scoreBoardOf(state, command.board);
    const after = withChanges(before, command);
    if (!isSameJson(after, before)) yield BoardChanged.of(after);
  },
  beginsWith: [BoardChanged.type],
  recognise([first]) {
    const terms = BoardChanged.dataOf(first);
    return terms && { board: terms.board, ...changesTo(terms) };
  },
});

/** The league's record says only that some period is over. Whoever gives the command finds the board. */
const endPeriod = defineCommand<{ type: 'EndPeriod'; board: string }>({
  type: 'EndPeriod',
  givenBy: 'system',
  needs: theBoard,
  due(state, nowMs) {
    const { periodEnds } = leagueOf(state);
    const isDue = periodEnds && Object.keys(periodEnds).some((endsAt) => Date.parse(endsAt) <= nowMs);
    return isDue ? { type: 'EndPeriod', board: '' } : undefined;
  },
  *decide(state, { board }, { nowMs }) {
    const { open } = scoreBoardOf(state, board);
    if (!open || Date.parse(open.endsAt) > nowMs)
      throw new Error(`No period of ${board} has reached its end.`);
    yield PeriodEnded.of({ board, period: open.period });
  },
  beginsWith: [PeriodEnded.type],
  recognise: ([first]) => PeriodEnded.dataOf(first),
});

export const SCORE_BOARDS = {
  events: [BoardCreated, BoardChanged, PeriodEnded],
  commands: [createBoard, changeBoard, endPeriod],
  records: ['scoreBoards' as const, 'entries' as const],
};
