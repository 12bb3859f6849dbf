// Writes one column of a CSV file or its kin. Cells are cut out and put back as they were typed, quotes and all.
import iconv from 'iconv-lite';
import { invalidField } from '../../domain/refusal.js';
import { unquoted } from '../player-file/cells.js';
import { endsLine, lineNumberAt } from '../player-file/lines.js';
import { Pace } from '../player-file/pace.js';
import { unreadable } from '../player-file/problems.js';
import { toInertCell } from '../spreadsheet-cell.js';
import { type Filling, MARK } from './filling.js';

const inQuotes = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** The cells of the row that begins at an offset. Joined by the separator, they are its text again. */
function cutterFor(separator: string): (text: string, start?: number) => string[] {
  const mark = `\\u{${(separator.codePointAt(0) ?? 0).toString(16)}}`;
  const cell = new RegExp(`(?:[^\\S\\r\\n${mark}]*"[^"]*(?:""[^"]*)*")?[^\\r\\n\\cZ${mark}]*`, 'uy');
  return (text, start = 0) => {
    const cells = [];
    for (cell.lastIndex = start; ; cell.lastIndex += separator.length) {
      cells.push(cell.exec(text)?.[0] ?? '');
      if (!text.startsWith(separator, cell.lastIndex)) return cells;
    }
  };
}

/** Semicolons part the cells where a comma parts the decimals, unless the file's own marks show otherwise. */
function decimalSignOf(text: string, separator: string): string {
  if (separator === ',') return '.';
  if (/[;\t|]"?-?\d+,\d\d?"?(?:[;\t|]|$)/m.test(text)) return ',';
  return separator === ';' && !/;"?-?\d+\.\d\d"?(?:;|$)/m.test(text) ? ',' : '.';
}

async function filled(text: string, separator: string, filling: Filling): Promise<string> {
  const { headerLine, column, newHeading, marks } = filling;
  const [cut, decimalSign, pace] = [cutterFor(separator), decimalSignOf(text, separator), new Pace()];
  const unwritten = new Set(marks.keys());
  let isWrapped = false;

  function valueAt(line: number): string | undefined {
    if (line === headerLine) return newHeading && toInertCell(newHeading);
    const mark = marks.get(line);
    unwritten.delete(line);
    return mark === undefined ? undefined : MARK.format(mark).replace('.', decimalSign);
  }

  function rowWith(cells: string[], value?: string): string {
    if (value === undefined) {
      // A row with no mark only keeps in step with the header.
      if (newHeading !== undefined && cells.length >= column) cells.splice(column, 0, '');
      return cells.join(separator);
    }
    while (cells.length < column) cells.push('');
    const wasQuoted = newHeading === undefined && cells[column]?.trimStart().startsWith('"');
    const needsQuotes = value.includes(separator) || value.includes('"');
    cells.splice(
      column,
      newHeading === undefined ? 1 : 0,
      wasQuoted || needsQuotes ? inQuotes(value) : value,
    );
    return cells.join(separator);
  }

  const pieces: string[] = [];
  let copied = 0;
  for (let start = 0, line = 1; start < text.length;) {
    if (pace.due) await pace.breathe();
    let end = start;
    if (line >= headerLine) {
      const cells = cut(text, start);
      const row = cells.join(separator);
      // A spreadsheet that did not know the separator has saved each row as one quoted cell.
      if (line === headerLine) isWrapped = cells.length === 1;
      const inner = isWrapped ? unquoted(row) : undefined;
      const changed =
        inner === undefined
          ? rowWith(cells, valueAt(line))
          : row.replace(/".*"/, () => inQuotes(rowWith(cut(inner), valueAt(line))));
      end += row.length;
      line += lineNumberAt(row, row.length) - 1;
      if (changed !== row && row.trim() !== '') {
        pieces.push(text.slice(copied, start), changed);
        copied = end;
      }
    }
    while (end < text.length && !endsLine(text, end)) end++;
    [start, line] = [end + 1, line + 1];
  }
  const [lost] = unwritten;
  if (lost !== undefined) throw unreadable(lost, 'A quote above this line is not closed. Close it.');
  return pieces.join('') + text.slice(copied);
}

/** A name such as `utf-16` leaves the order of the bytes to the file. */
function exactSet(bytes: Buffer, encoding: string): string {
  if (!/^utf-?(?:16|32)$/i.test(encoding)) return encoding;
  return `${encoding}${iconv.decode(bytes, `${encoding}be`) === iconv.decode(bytes, encoding) ? 'be' : 'le'}`;
}

export async function fillText(
  bytes: Buffer,
  { encoding, separator }: { encoding: string; separator: string },
  filling: Filling,
): Promise<Buffer> {
  const set = exactSet(bytes, encoding);
  const text = iconv.decode(bytes, set, { stripBOM: false });
  if (!iconv.encode(text, set).equals(bytes))
    throw unreadable(1, `This file cannot be written again in ${encoding} as it is. Save it as "CSV UTF-8".`);
  const { newHeading = '' } = filling;
  if (iconv.decode(iconv.encode(newHeading, set), set) !== newHeading)
    throw invalidField('column', `column has a letter that the file's character set, ${encoding}, lacks.`);
  return iconv.encode(await filled(text, separator, filling), set);
}
