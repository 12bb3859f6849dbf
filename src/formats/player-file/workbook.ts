import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { stringify } from 'csv-stringify/sync';
import { lookupName } from '../../rules/names.js';
import { invalidField, type LineError, Refusal } from '../../rules/refusal.js';
import { KNOWN_EXPORTS } from './known-exports.js';
import { quoted, unreadable } from './problems.js';

export const MOST_UNPACKED_BYTES = 32 * 2 ** 20;
const MOST_HEAP_MIB = 192;
const LONGEST_READ_MS = 30_000;

// On a thread with limits of its own: one cell in a far corner makes the library fill in a whole sheet. It is given
// the parts as they were unpacked here, where none can grow past its stated size.
const READER = `
  const { parentPort, workerData: { bytes, mostBytes, zipper, reader } } = require('node:worker_threads');
  const { unzipSync, zipSync } = require(zipper);
  let left = mostBytes;
  const parts = unzipSync(bytes, { filter: ({ name, originalSize }) => /[.](xml|rels)$/.test(name) && (left -= originalSize) >= 0 });
  if (left < 0) parentPort.postMessage(null);
  else require(reader)(Buffer.from(zipSync(parts, { level: 0 })), { parseNumber: String }).then((sheets) => parentPort.postMessage(sheets));`;

interface Sheet {
  sheet: string;
  data: (string | boolean | Date | null)[][];
}

async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  const modules = createRequire(import.meta.url);
  const workerData = {
    bytes,
    mostBytes: MOST_UNPACKED_BYTES,
    zipper: modules.resolve('fflate'),
    reader: modules.resolve('read-excel-file/node'),
  };
  const worker = new Worker(READER, {
    eval: true,
    execArgv: [],
    workerData,
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MIB },
  });
  try {
    const [sheets] = (await once(worker, 'message', { signal: AbortSignal.timeout(LONGEST_READ_MS) })) as [
      Sheet[] | null,
    ];
    if (sheets) return sheets;
  } catch (error) {
    if (!['ERR_WORKER_OUT_OF_MEMORY', 'ABORT_ERR'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw unreadable(
        1,
        'This is a ZIP file, but no .xlsx workbook that can be read. Open it, and save the sheet as .xlsx or "CSV UTF-8".',
      );
  } finally {
    await worker.terminate();
  }
  throw new Refusal(
    'limit-exceeded',
    `A workbook may unpack to ${MOST_UNPACKED_BYTES / 2 ** 20} MiB, and this one is larger. Save the sheet as "CSV UTF-8".`,
  );
}

function cellText(cell: Sheet['data'][number][number]): string {
  return (typeof cell === 'object' ? (cell?.toISOString() ?? '') : String(cell)).replace(/[\r\n\t]+/g, ' ');
}

/** One sheet, as the text that a spreadsheet would save: a line for each of its rows. */
export async function readWorkbook(
  bytes: Uint8Array,
  wanted?: string,
): Promise<{ text: string; sheets: string[]; warning?: LineError }> {
  const all = await sheetsOf(bytes);
  const filled = all.filter(({ data }) => data.length > 0);
  const named = (name: string): Sheet | undefined =>
    all.find(({ sheet }) => lookupName(sheet) === lookupName(name));
  const usual = KNOWN_EXPORTS.flatMap(({ sheet }) => (sheet && named(sheet)) || [])[0] ?? filled[0];
  const chosen = wanted === undefined ? usual : (named(wanted) ?? all[Number(wanted) - 1]);
  const sheets = all.map(({ sheet }) => sheet);
  if (wanted !== undefined && !chosen)
    throw invalidField('sheet', `sheet must be one of ${sheets.slice(0, 20).map(quoted).join(', ')}.`);
  const message = `The workbook has ${all.length} sheets, and number ${all.indexOf(chosen as Sheet) + 1} was read. Choose another with sheet.`;
  return {
    text: stringify(chosen?.data.map((row) => row.map(cellText)) ?? [], { delimiter: '\t' }),
    sheets,
    warning: wanted === undefined && filled.length > 1 ? { line: 1, message } : undefined,
  };
}
