import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { BoardRow, NamedTally } from '../domain/players/standing.js';
import { ratedRows } from '../domain/ratings/ladder.js';
import { beyondHead, parseAt, snapshotNotFound } from '../formats/at.js';
import { BUILT_IN_GAMES } from '../formats/dictionaries.js';
import { hasNoPeriods } from '../formats/period-choice.js';
import type { ReportFacts } from '../formats/report.js';
import { ratingSheet, type Sheet } from '../formats/sheet.js';
import type { LeagueTables } from '../formats/tables/league-tables.js';
import { instantIn } from '../formats/zones.js';
import { ZERO_HASH } from '../proofs/node/hashes.js';
import type { AuditReport, Progress } from '../proofs/reports.js';
import { withRereadable } from './archive-file.js';
import { replaySections, type Section, SectionReplay, survey } from './archive-replay.js';
import { ArchiveTables } from './archive-tables.js';
import { BoardSearch, type BoardSpan } from './board-search.js';
import { RatingFold } from './rating-entries.js';
import type { ReplayOptions, ReplayWatcher } from './replay.js';
import { type Bound, isPast, ReportFold } from './report-fold.js';
import { scoredMoment, type ScoredMoment, scoredSheet } from './scored-rows.js';

interface Period {
  from?: string;
  to?: string;
}

export interface VerifyOptions extends Pick<ReplayOptions, 'receipts' | 'games' | 'verifierKey'> {
  /** A board to look for in the history. */
  board?: readonly NamedTally[];
  /** Also give the board, as of `at` or of the head. */
  wantBoard?: boolean;
  at?: string;
  /** Makes that the score board with this label, or else the rating board of this kind. */
  boardOf?: string;
  /** Of that score board. */
  boardPeriod?: string;
  /** Also gather the report of this period. */
  period?: Period;
  /** Also give the tables of this period. They read the file again, so it must be no pipe. */
  tables?: Period;
  /** Leave the hashing to a second thread. */
  twoThreads?: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Verdict {
  league: string;
  report: AuditReport;
  players: number;
  boardSpans: BoardSpan[];
  facts?: ReportFacts;
  /** Only of a sound archive. */
  tables?: LeagueTables;
  board?: { league: string; position: number; rows: BoardRow[]; sheet?: Sheet };
}

/** The verdict's league where the file is no archive, so that its hashes do not matter. */
const NO_LEAGUE = '';

function noArchive(message: string): Verdict {
  const problems = [{ code: 'bad-archive', message }];
  const head = { position: 0, hash: ZERO_HASH };
  const report = { ok: false, head, events: 0, games: 0, debugGames: 0, openGames: 0, problems, notices: [] };
  return { league: NO_LEAGUE, report, players: 0, boardSpans: [] };
}

function boundOf(at: string | undefined, field: string, { header, lookahead }: Section): Bound {
  if (at === undefined) return [Infinity, Infinity];
  const moment = parseAt(at, field);
  if ('instantMs' in moment) return [Infinity, instantIn(lookahead.timeZone, moment)];
  if ('position' in moment) {
    if (moment.position > header.head.position)
      throw beyondHead(moment.position, header.head.position, field);
    return [moment.position, Infinity];
  }
  const snapshot = lookahead.snapshot(moment.label);
  if (!snapshot) throw snapshotNotFound(moment.label);
  return [snapshot.position, snapshot.scheduledMs ?? Infinity];
}

function boundsOf({ from = '0', to }: Period, section: Section): { from: Bound; to: Bound } {
  return { from: boundOf(from, 'from', section), to: boundOf(to, 'to', section) };
}

async function verifySection(
  path: string,
  section: Section,
  options: VerifyOptions & ReplayOptions,
): Promise<Verdict> {
  const { league } = section.header;
  const bound = boundOf(options.at, 'at', section);
  const search = options.board && new BoardSearch(options.board);
  const ratings = options.boardOf === undefined ? undefined : new RatingFold(options.boardOf);
  const tables = options.tables && new ArchiveTables(boundsOf(options.tables, section));
  let board: Verdict['board'];
  let lastMs = 0;
  let scored: ScoredMoment | undefined;
  const keepBoard = (): void => {
    if (!options.wantBoard || board) return;
    const { position, state } = reading.replay;
    const rows = reading.replay.board();
    const heading = { league, position, board: options.boardOf };
    board = {
      league,
      position,
      rows,
      sheet: ratings && ratingSheet(heading, ratedRows(ratings.ladder, rows)),
    };
    // A period may have turned between the last event and the time that was asked for.
    if (options.boardOf !== undefined)
      scored = scoredMoment(state, options.boardOf, Number.isFinite(bound[1]) ? bound[1] : lastMs);
  };
  const keeper: ReplayWatcher = {
    beforeCommand(first, atMs) {
      if (isPast(bound, first, atMs)) keepBoard();
      lastMs = atMs;
    },
  };
  const reading = new SectionReplay(section, {
    ...options,
    watchers: [keeper, search, ratings, tables].filter((watcher) => watcher !== undefined),
  });

  const { period, games = BUILT_IN_GAMES } = options;
  const fold = period && new ReportFold(reading.replay, boundsOf(period, section));
  await replaySections(path, [section], () => reading, options.onProgress).next();
  keepBoard();
  const report = reading.replay.report();
  if (report.ok && board && options.boardOf !== undefined) {
    const terms = reading.replay.state.scoreBoards.get(options.boardOf);
    if (terms && scored) board.sheet = scoredSheet(board, terms, scored, options.boardPeriod);
    else if (options.boardPeriod !== undefined) throw hasNoPeriods(options.boardOf);
  }
  const players = reading.replay.board().length;
  return {
    league,
    report,
    players,
    boardSpans: search?.spans ?? [],
    board,
    facts: fold?.facts(league, report),
    tables: report.ok ? await tables?.open(path, section.lookahead.texts.texts, games) : undefined,
  };
}

async function verifyFile(path: string, options: VerifyOptions & ReplayOptions): Promise<Verdict> {
  const sections = await survey(path);
  if (typeof sections === 'string') return noArchive(sections);
  if (sections.length === 1) return verifySection(path, sections[0], options);
  return noArchive(`This file holds ${sections.length} leagues. Verify an archive or a backup of one.`);
}

/** An archive with a false hash is read again by one thread, which can say where it is. */
async function verifyOnTwoThreads(path: string, options: VerifyOptions): Promise<Verdict> {
  const hashing = new Worker(new URL('hashing-thread.js', import.meta.url), {
    workerData: path,
    execArgv: [],
  });
  const hashesHold = once(hashing, 'message').then(
    ([hold]) => hold === true,
    () => false,
  );
  try {
    const verdict = await verifyFile(path, { ...options, trustsHashes: true });
    if (verdict.league === NO_LEAGUE || (await hashesHold)) return verdict;
  } finally {
    await hashing.terminate();
  }
  return verifyFile(path, options);
}

/** Checks an archive, or a backup of one league, with no service and no database. */
export function verifyArchive(path: string, options: VerifyOptions = {}): Promise<Verdict> {
  return withRereadable(path, (file) =>
    (options.twoThreads ? verifyOnTwoThreads : verifyFile)(file, options),
  );
}
