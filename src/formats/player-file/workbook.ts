import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import pLimit from 'p-limit';
import { LIMITS } from '../../domain/limits.js';
import { lookupName } from '../../domain/players/names.js';
import { invalidField, Refusal } from '../../domain/refusal.js';
import { choiceOf } from './choice.js';
import { KNOWN_EXPORTS } from './known-exports.js';
import { quoted, unreadable } from './problems.js';
import type { Source } from './table.js';
import { tableOf } from './text-table.js';
import type { SheetText, WorkbookJob, WorkbookResult } from './workbook-process.js';

const MOST_SHEETS = 1_000;
const MOST_SHEETS_TRIED = 5;
const LONGEST_READ_MS = 30_000;
/** One cell in a far corner makes the library fill in a whole sheet, and only this stops it. */
const HEAP_LIMITS = ['--max-old-space-size=48', '--max-semi-space-size=2'];
/** How a process ends that is out of memory or time. Windows has a status in place of a signal. */
const ENDS_AT_A_LIMIT = ['SIGABRT', 'SIGTRAP', 'SIGKILL', 134];

/** The size of a workbook says nothing of the memory that it takes, so each is treated as a large one. */
const oneAtATime = pLimit(1);

/** A thread would not do: one large allocation past its heap's limit aborts the whole service. */
function readInChildProcess(bytes: Uint8Array): Promise<WorkbookResult> {
  const child = fork(createRequire(import.meta.url).resolve('#workbook-process'), {
    execArgv: HEAP_LIMITS,
    serialization: 'advanced',
    stdio: 'ignore',
    timeout: LONGEST_READ_MS,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.once('message', (result) => resolve(result as WorkbookResult));
    child.once('close', (status, signal) => {
      const end = signal ?? status ?? 0;
      if (ENDS_AT_A_LIMIT.includes(end)) resolve('too-large');
      else reject(new Error(`The reader of workbooks ended with ${end}, and gave no answer.`));
    });
    child.send({ bytes, mostBytes: LIMITS.importBytes, mostSheets: MOST_SHEETS } satisfies WorkbookJob);
  });
}

/** A sheet of notes has neither a header nor cells of numbers. */
function holdsPlayers({ text }: SheetText): boolean {
  try {
    const { fault, separator } = tableOf(text, choiceOf({}), () => undefined);
    return fault === undefined && separator !== ' ';
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** One sheet, as the text that a spreadsheet would save: a line for each of its rows. */
export async function readWorkbook(bytes: Uint8Array, wanted?: string): Promise<Source> {
  const all = await oneAtATime(readInChildProcess, bytes);
  if (all === 'unreadable')
    throw unreadable(
      1,
      'This is a ZIP file, but no .xlsx workbook that can be read. Open it, and save the sheet as .xlsx or "CSV UTF-8".',
    );
  if (all === 'too-large')
    throw unreadable(
      1,
      `This workbook holds too much: it may have ${MOST_SHEETS.toLocaleString('en')} sheets, and ${LIMITS.importBytes / 2 ** 20} MiB once unpacked and filled in. ` +
        'Copy the players\' rows and columns to a new workbook, or save them as "CSV UTF-8".',
    );
  const filled = all.filter(({ text }) => /\S/.test(text));
  const named = (wantedName: string): SheetText | undefined =>
    all.find(({ name }) => lookupName(name) === lookupName(wantedName));
  const usual =
    KNOWN_EXPORTS.flatMap(({ sheet }) => (sheet && named(sheet)) || [])[0] ??
    filled.slice(0, MOST_SHEETS_TRIED).find(holdsPlayers) ??
    filled[0];
  const chosen = wanted === undefined ? usual : (named(wanted) ?? all[Number(wanted) - 1]);
  const sheets = all.map(({ name }) => name);
  if (wanted !== undefined && !chosen)
    throw invalidField('sheet', `sheet must be one of ${sheets.slice(0, 20).map(quoted).join(', ')}.`);
  const sheet = chosen ? all.indexOf(chosen) : 0;
  const message = `The workbook has ${all.length} sheets, and number ${sheet + 1} was read. Choose another with sheet.`;
  return {
    text: chosen?.text ?? '',
    sheets,
    sheet,
    warning: wanted === undefined && filled.length > 1 ? { line: 1, message } : undefined,
  };
}
