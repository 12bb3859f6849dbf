// A school's own export, of which one column is filled in and all else is kept.
import { lookupName } from '../../domain/players/names.js';
import { invalidField } from '../../domain/refusal.js';
import { ROLES } from '../player-file/choice.js';
import { type FilePlayer, type PlayerFile, readPlayerFile } from '../player-file/index.js';
import { quoted, unreadable } from '../player-file/problems.js';
import type { GradebookFileOptions } from '../gradebook-report.js';
import { GRADEBOOK_FORMATS } from '../gradebook.js';
import { fillText } from './fill-text.js';
import { fillWorkbook } from './fill-workbook.js';
import type { Filling } from './filling.js';

export interface GradebookFile {
  people: FilePlayer[];
  /** From 0. */
  column: number;
  isColumnNew: boolean;
  contentType: string;
  fileName: string;
  fill: (marks: Filling['marks']) => Promise<Buffer>;
}

/** Only names and ids are read, so no other column can have the file refused. */
const UNREAD = Object.fromEntries(
  ROLES.filter((role) => role !== 'id').map((role) => [`${role}Column`, 'none']),
);
/** Canvas puts an assignment's number after its title. */
const ASSIGNMENT_NUMBER = / \(\d+\)$/;
/** Brightspace wants this column to stay the last. */
const LAST_HEADING = 'End-of-Line Indicator';

/** Stricter than an import's choice of a column, because "Quiz 1.1" must not overwrite "Quiz 11". */
function findColumn(headings: string[], wanted: string): number | undefined {
  const lookup = lookupName(wanted);
  for (const fits of [
    (heading: string): boolean => heading === wanted,
    (heading: string): boolean => lookupName(heading) === lookup,
    (heading: string): boolean => lookupName(heading.replace(ASSIGNMENT_NUMBER, '')) === lookup,
  ]) {
    const [first, second] = headings.flatMap((heading, index) => (fits(heading) ? [index] : []));
    if (first === undefined) continue;
    if (second === undefined) return first;
    throw invalidField(
      'column',
      `column fits both number ${first + 1} and number ${second + 1}. Give the number.`,
    );
  }
  if (!/^[1-9]\d{0,2}$/.test(wanted)) return undefined;
  if (Number(wanted) <= headings.length) return Number(wanted) - 1;
  throw invalidField('column', `column must be a heading, or a number from 1 to ${headings.length}.`);
}

/** What a column holds, if that is not marks. A mark may be a word, such as "excused", but not in every row. */
function contentOf({ table, players }: PlayerFile, heading: string, column: number): string | undefined {
  const role = table?.columns[column];
  if (role === 'name') return 'the names';
  if (role === 'id' || /^id$/i.test(heading)) return 'the ids';
  const lines = new Set(players.map(({ line }) => line));
  const rows = table?.rows.filter((_, index) => lines.has(table.lines[index] ?? 0)) ?? [];
  const isText = rows.length > 0 && rows.every((cells) => /\p{L}{3}|@/u.test(cells[column] ?? ''));
  return isText ? 'text in every row' : undefined;
}

function checkMayFill(file: PlayerFile, heading: string, column: number): void {
  const content = contentOf(file, heading, column);
  if (content !== undefined)
    throw invalidField(
      'column',
      `column cannot be ${quoted(heading)}, which holds ${content}. Name a column of marks, or a new one.`,
    );
}

export async function readGradebookFile(
  bytes: Buffer,
  { column: typed, ...options }: GradebookFileOptions,
): Promise<GradebookFile> {
  const wanted = typed.trim();
  if (!/^[^\p{Cc}\ufffe\uffff]+$/u.test(wanted))
    throw invalidField('column', 'column must be one line of text.');
  const file = await readPlayerFile(bytes, { ...options, ...UNREAD });
  const { headerLine, headings, separator, encoding = 'utf-8' } = file.origin ?? {};
  const sheet = file.table?.sheets?.[file.origin?.sheet ?? 0];
  const isWorkbook = sheet !== undefined;
  if (headerLine === undefined || !headings || separator === undefined || (isWorkbook && separator !== '\t'))
    throw unreadable(
      1,
      "This file has no row of headings over two or more columns. Use your school's own export.",
    );

  const found = findColumn(headings, wanted);
  if (found !== undefined) checkMayFill(file, headings[found] ?? '', found);
  const column = found ?? headings.length - (!isWorkbook && headings.at(-1) === LAST_HEADING ? 1 : 0);
  const place = { headerLine, column, newHeading: found === undefined ? wanted : undefined };
  const about = { people: file.players, column, isColumnNew: found === undefined };
  return isWorkbook
    ? {
        ...about,
        ...GRADEBOOK_FORMATS['gradebook.xlsx'],
        fill: (marks) => fillWorkbook(bytes, sheet, { ...place, marks }),
      }
    : {
        ...about,
        contentType: `text/csv; charset=${encoding.replace(/[^\w-]/g, '')}`,
        fileName: 'gradebook.csv',
        fill: (marks) => fillText(bytes, { encoding, separator }, { ...place, marks }),
      };
}
