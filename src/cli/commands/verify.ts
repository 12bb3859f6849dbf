import type { ExportFormat, Receipt } from '../../client/index.js';
import { renderBoard } from '../../formats/board-export.js';
import { renderReport } from '../../formats/report.js';
import { verifyArchive } from '../../replay/verify-archive.js';
import type { NamedTally } from '../../rules/standing.js';
import { FAILED, UsageError } from '../failure.js';
import { readPlayerBytes, saveText, STANDARD_STREAM } from '../files.js';
import { failureLines, proofLines } from '../findings.js';
import { gamesOf } from '../games.js';
import { note, progressOf, say } from '../terminal.js';
import { counted, instantText } from '../wording.js';

interface Flags {
  file: string;
  receipt?: Receipt[];
  board?: string;
  export?: ExportFormat;
  at?: string;
  report?: string;
  from?: string;
  to?: string;
  games?: string[];
  allowUnchecked?: boolean;
}

type Span = Awaited<ReturnType<typeof verifyArchive>>['boardSpans'][number];

async function readBoard(path: string): Promise<NamedTally[]> {
  const { readPlayerFile } = await import('../../formats/player-file/index.js');
  const { players, warnings } = await readPlayerFile(await readPlayerBytes(path));
  for (const { line, message } of warnings) note(`Warning: ${path}, line ${line}: ${message}`);
  return players.map(({ line, points, ...player }) => {
    if (points === undefined) throw new Error(`${path} is not a board: line ${line} gives no points.`);
    return { ...player, points };
  });
}

function spanText({ from, to, fromAt, toAt }: Span): string {
  const positions = from === to ? `at position ${from}` : `at positions ${from} to ${to}`;
  return `${positions}, from ${instantText(fromAt)} until ${toAt ? instantText(toAt) : 'the end of the archive'}`;
}

export async function run(flags: Flags): Promise<void> {
  const { file, at, receipt: receipts = [] } = flags;
  if (file === STANDARD_STREAM && flags.board === STANDARD_STREAM) {
    throw new UsageError('Only one of the archive and --board can come from standard input.');
  }
  if (flags.report === undefined && (flags.from ?? flags.to) !== undefined)
    throw new UsageError('--from and --to choose the period of --report. Give that too.');
  const format = flags.export ?? (at === undefined ? undefined : 'players.txt');
  const tell = (format ?? flags.report === STANDARD_STREAM) ? note : say;

  const { league, report, players, boardSpans, board, facts } = await verifyArchive(
    file === STANDARD_STREAM ? '/dev/stdin' : file,
    {
      receipts,
      at,
      games: await gamesOf(flags),
      board: flags.board === undefined ? undefined : await readBoard(flags.board),
      period: flags.report === undefined ? undefined : flags,
      wantBoard: format !== undefined,
      onProgress: progressOf('Verifying'),
    },
  );
  if (facts && flags.report !== undefined) await saveText(flags.report, [renderReport(facts)]);
  const failure = failureLines('the archive', report, 'verify', flags);
  if (failure.length > 0) {
    process.exitCode = FAILED;
    for (const line of failure) tell(line);
    return;
  }

  const contents = `${counted(report.events, 'event')}, ${counted(report.games, 'game')}`;
  tell(`OK: the archive of ${league}, with ${contents} and ${counted(players, 'player')}.`);
  for (const line of proofLines(report, receipts)) tell(line);
  if (flags.board !== undefined) {
    for (const span of boardSpans) tell(`${flags.board} was the board ${spanText(span)}.`);
    if (boardSpans.length === 0) {
      process.exitCode = FAILED;
      tell(
        `FAILED: ${flags.board} was never the board of ${league}. Its names, numbers and order must all match.`,
      );
    }
  }
  if (format && board) await saveText(STANDARD_STREAM, renderBoard(format, board));
}
