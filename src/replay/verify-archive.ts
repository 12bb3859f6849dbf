import { ZERO_HASH } from '../chain/hashes.js';
import type { AuditReport, Progress } from '../client/contract.js';
import { beyondHead, type Moment, parseAt, snapshotNotFound } from '../formats/at.js';
import type { BoardRow, NamedTally } from '../rules/standing.js';
import { withRereadable } from './archive-file.js';
import { replaySections, type Section, SectionReplay, survey } from './archive-replay.js';
import { BoardSearch, type BoardSpan } from './board-search.js';
import type { ReplayOptions, ReplayWatcher } from './replay.js';

export interface VerifyOptions extends Pick<ReplayOptions, 'receipts' | 'games'> {
  /** A board to look for in the history. */
  board?: readonly NamedTally[];
  /** Also give the board, as of `at` or of the head. */
  wantBoard?: boolean;
  at?: string;
  onProgress?: (progress: Progress) => void;
}

export interface Verdict {
  league: string;
  report: AuditReport;
  players: number;
  boardSpans: BoardSpan[];
  board?: { league: string; position: number; rows: BoardRow[] };
}

function noArchive(message: string): Verdict {
  const problems = [{ code: 'bad-archive', message }];
  const head = { position: 0, hash: ZERO_HASH };
  const report = { ok: false, head, events: 0, games: 0, debugGames: 0, openGames: 0, problems };
  return { league: '', report, players: 0, boardSpans: [] };
}

/** The last position and the last instant that belong to the board at `moment`. */
function boundsOf(moment: Moment | undefined, { header, lookahead }: Section): [number, number] {
  if (!moment) return [Infinity, Infinity];
  if ('instantMs' in moment) return [Infinity, moment.instantMs];
  if ('position' in moment) {
    if (moment.position > header.head.position) throw beyondHead(moment.position, header.head.position);
    return [moment.position, Infinity];
  }
  const position = lookahead.snapshots.get(moment.label);
  if (position === undefined) throw snapshotNotFound(moment.label);
  return [position, Infinity];
}

async function verifySection(path: string, section: Section, options: VerifyOptions): Promise<Verdict> {
  const { league } = section.header;
  const [lastPosition, lastMs] = boundsOf(
    options.at === undefined ? undefined : parseAt(options.at),
    section,
  );
  const search = options.board && new BoardSearch(options.board);
  let board: Verdict['board'];
  const keepBoard = (): void => {
    if (options.wantBoard)
      board ??= { league, position: reading.replay.position, rows: reading.replay.board() };
  };
  const keeper: ReplayWatcher = {
    beforeCommand(first, atMs) {
      if (first.commandEnd > lastPosition || atMs > lastMs) keepBoard();
    },
  };
  const reading = new SectionReplay(section, { ...options, watchers: search ? [keeper, search] : [keeper] });

  await replaySections(path, [section], () => reading, options.onProgress).next();
  keepBoard();
  const players = reading.replay.board().length;
  return { league, report: reading.replay.report(), players, boardSpans: search?.spans ?? [], board };
}

/** Checks an archive, or a backup of one league, with no service and no database. */
export function verifyArchive(path: string, options: VerifyOptions = {}): Promise<Verdict> {
  return withRereadable(path, async (file) => {
    const sections = await survey(file);
    if (typeof sections === 'string') return noArchive(sections);
    if (sections.length === 1) return verifySection(file, sections[0], options);
    return noArchive(`This file holds ${sections.length} leagues. Verify an archive or a backup of one.`);
  });
}
