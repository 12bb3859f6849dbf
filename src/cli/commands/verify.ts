import { Option } from '@commander-js/extra-typings';
import { type NamedTally, POINTS_BOARD } from '../../domain/players/standing.js';
import { renderBoard } from '../../formats/board-export.js';
import { renderReport } from '../../formats/report.js';
import { renderSheet } from '../../formats/sheet.js';
import { checkProof } from '../../proofs/check-proof.js';
import { VerifierKey } from '../../proofs/checkpoint.js';
import { commitmentOf, drawsOf } from '../../proofs/node/draws.js';
import { NODE } from '../../proofs/node/node-primitives.js';
import type { ProofFile } from '../../proofs/proof-files.js';
import { withRereadable } from '../../verifier/archive-file.js';
import { verifyArchive } from '../../verifier/verify-archive.js';
import {
  ALLOW_UNCHECKED_OPTION,
  AT_OPTION,
  EVIDENCE_OPTION,
  EXPORT_FORMATS,
  FROM_OPTION,
  parsePath,
  RECEIPT_OPTION,
  TO_OPTION,
  VERIFIER_KEY_OPTION,
} from '../arguments.js';
import { FAILED, UsageError } from '../failure.js';
import { OWNER_ONLY, readPlayerBytes, saveText, STANDARD_STREAM } from '../files.js';
import { failureLines, proofLines } from '../findings.js';
import { gamesOf } from '../games.js';
import { readProofFile, readReceipts, saveEvidence } from '../proof-files.js';
import { signatureLine, soundProofLines } from '../proof-findings.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { saveTables } from '../table-folder.js';
import { note, progressOf, say } from '../terminal.js';
import { counted, instantText } from '../wording.js';

export const command = new Subcommand('verify')
  .description('check an archive, a proof or evidence, with no server or database')
  .examples(
    'verify main.ndjson --receipt 120:HASH',
    'verify game.json --verifier-key FINGERPRINT',
    'verify main.ndjson --board players.txt',
    'verify main.ndjson --tables tables',
    'verify main.ndjson --export table --at snapshot:week-1',
  )
  .argument('<file>', 'the file; - reads standard input', parsePath)
  .addOption(VERIFIER_KEY_OPTION)
  .addOption(EVIDENCE_OPTION)
  .addOption(RECEIPT_OPTION)
  .addOption(ALLOW_UNCHECKED_OPTION)
  .option('--board <file>', 'say when this players.txt was the board', parsePath)
  .addOption(
    new Option('--export <format>', 'print the board; the report goes to standard error').choices(
      EXPORT_FORMATS,
    ),
  )
  .addOption(AT_OPTION)
  .option('--board-of <board>', "with --export: that score board, or that game's ratings")
  .option('--period <period>', 'with --board-of: a day, a week such as 2027-W01, a month, or previous')
  .option('--report <file>', 'write the report to print, as HTML', parsePath)
  .option('--tables <folder>', 'write the history as flat tables, in CSV', parsePath)
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION);

type Flags = FlagsOf<typeof command>;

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

async function verifyProof(file: ProofFile, flags: Flags): Promise<void> {
  if (
    (flags.receipt ?? flags.board ?? flags.export ?? flags.at ?? flags.report ?? flags.tables) !== undefined
  )
    throw new UsageError(
      '--receipt, --board, --export, --at, --report and --tables need an archive, and this file is none.',
    );
  if (file.is === 'receipt' && !flags.verifierKey?.includes('+'))
    throw new UsageError(
      "A receipt names no key. Give the league's whole vkey with --verifier-key, or check it against an archive with --receipt.",
    );
  const { verifierKey } = flags;
  const verdict = checkProof(file, {
    primitives: NODE,
    verifierKey,
    games: await gamesOf(flags),
    commitmentOf,
    drawsOf,
  });
  const { problem, unchecked } = verdict;
  if (problem) say(`FAILED: ${problem.message} [${problem.code}]`);
  else if (unchecked && !flags.allowUnchecked)
    say('FAILED: the game could not be checked. Give its module with --games, or add --allow-unchecked.');
  else {
    for (const line of soundProofLines(file, verdict, verifierKey !== undefined)) say(line);
    return;
  }
  process.exitCode = FAILED;
}

export function run(flags: Flags): Promise<void> {
  return withRereadable(flags.file === STANDARD_STREAM ? '/dev/stdin' : flags.file, async (path) => {
    const proof = await readProofFile(path);
    await (proof ? verifyProof(proof, flags) : verifyHistory(path, flags));
  });
}

async function verifyHistory(path: string, flags: Flags): Promise<void> {
  const { file, at, verifierKey } = flags;
  const boardOf = flags.boardOf === POINTS_BOARD ? undefined : flags.boardOf;
  const receipts = await readReceipts(flags.receipt);
  if (file === STANDARD_STREAM && flags.board === STANDARD_STREAM) {
    throw new UsageError('Only one of the archive and --board can come from standard input.');
  }
  if ((flags.report ?? flags.tables) === undefined && (flags.from ?? flags.to) !== undefined)
    throw new UsageError('--from and --to choose the period of --report or --tables. Give one too.');
  if (flags.period !== undefined && boardOf === undefined)
    throw new UsageError('--period is of a score board. Name one with --board-of.');
  const format =
    flags.export ?? (boardOf === undefined ? (at === undefined ? undefined : 'players.txt') : 'csv');
  if (boardOf !== undefined && format === 'players.txt')
    throw new UsageError('players.txt holds points. Export ratings and scores as table, csv or json.');
  const tell = (format ?? flags.report === STANDARD_STREAM) ? note : say;

  const { league, report, players, boardSpans, board, facts, tables } = await verifyArchive(path, {
    receipts,
    verifierKey,
    at,
    boardOf,
    boardPeriod: flags.period,
    games: await gamesOf(flags),
    board: flags.board === undefined ? undefined : await readBoard(flags.board),
    period: flags.report === undefined ? undefined : flags,
    tables: flags.tables === undefined ? undefined : flags,
    wantBoard: format !== undefined,
    twoThreads: true,
    onProgress: progressOf('Verifying'),
  });
  if (facts && flags.report !== undefined) await saveText(flags.report, [renderReport(facts)], OWNER_ONLY);
  const failure = failureLines('the archive', report, 'verify', flags);
  if (failure.length > 0) {
    process.exitCode = FAILED;
    for (const line of [...failure, ...(await saveEvidence(report.evidence, flags.evidence))]) tell(line);
    return;
  }

  const contents = `${counted(report.events, 'event')}, ${counted(report.games, 'game')}`;
  tell(`OK: the archive of ${league}, with ${contents} and ${counted(players, 'player')}.`);
  const key = VerifierKey.parse(NODE, report.verifierKey ?? '');
  tell(
    key
      ? signatureLine(key, verifierKey !== undefined)
      : 'Not proven: who wrote it. The archive is not signed.',
  );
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
  if (tables && flags.tables !== undefined) {
    await saveTables(flags.tables, 'csv', (name) => tables.file(name, 'csv'));
    tell(`Wrote its tables to ${flags.tables}.`);
  }
  if (!format || !board) return;
  const { sheet } = board;
  await saveText(
    STANDARD_STREAM,
    sheet && format !== 'players.txt' ? renderSheet(format, sheet) : renderBoard(format, board),
  );
}
