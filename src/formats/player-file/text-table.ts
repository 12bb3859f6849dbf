// These look at a file's opening only.
import { invalidField } from '../../domain/refusal.js';
import { cellsOf, isEmptyRow, withoutPadding } from './cells.js';
import type { Choice } from './choice.js';
import { FIELDS } from './columns.js';
import { listRows, numberedRows, pairRows, separatedRows } from './cut-rows.js';
import { jsonTable } from './json-table.js';
import { HEAD_LINES, layoutOf, separatorOf } from './layout.js';
import { type Line, linesOf, LONGEST_LINE } from './lines.js';
import { unreadable } from './problems.js';
import type { Row, Table, Warn } from './table.js';

const PLAYERS_TXT = /^[^\r\n]+[\r\n]+\d+ \d+ \d+ \d+ \d+[ \t]*(?:[\r\n]|$)/;
const JSON_TEXT = /^(?:\{\s*(?:"|\}\s*$)|\[\s*(?:["{[]|\]\s*$))/;
const OTHER_KINDS: [RegExp, string][] = [
  [/^\{\\rtf/, 'This is rich text (RTF). Save it as plain text.'],
  [/^(?:\/\/.*|\/\*.*\*\/)[\r\n]\s*[{[]\s*["{]/, 'JSON has no comments. Delete this line.'],
  [/^%PDF-/, 'This is a PDF, not text. Copy the players into a text or CSV file.'],
  [
    /^<(?:\?xml|!doctype|html|table)/i,
    'This is a web page or XML. Open it in a spreadsheet, and save it as CSV.',
  ],
  [
    /^\|-{59,}\|/,
    'This is the table, which is made for reading. Export as players.txt, csv or json instead.',
  ],
];

/** Excel's way to declare the separator. Once it has been through a spreadsheet, it may be padded. */
const SEP_LINE = /^"?sep=([^\p{L}\p{N}" ])"?[\s,;|]*$/iu;

/** What a Markdown code block holds, on the same lines, for text that was pasted from a chat or a wiki. */
function withoutFence(text: string): string | undefined {
  const block = text.trimEnd();
  const fence = /^```\w{0,10}(?=[\r\n])/.exec(block)?.[0];
  if (fence === undefined || block.indexOf('```', fence.length) !== block.length - 3) return undefined;
  return block.slice(fence.length, -3);
}

/** Telling the layout cuts each of these lines in many ways, with no pause, so fewer are taken where they are long. */
function firstLines(text: string, choice: Choice): Line[] {
  const lines: Line[] = [];
  let room = 4 * LONGEST_LINE;
  for (const line of linesOf(text)) {
    if (choice.skips(line.number)) continue;
    if (!isEmptyRow(line.text)) room -= line.text.length;
    if (lines.push(line) === HEAD_LINES || room < 0) break;
  }
  return lines;
}

function tableOfLines(text: string, choice: Choice, warn: Warn): Table & { fault?: string } {
  const lines = firstLines(text, choice);
  const declared = SEP_LINE.exec(lines[0]?.text ?? '')?.[1];
  const head = lines.slice(declared === undefined ? 0 : 1);
  if (lines.length < HEAD_LINES && head.every((line) => isEmptyRow(line.text)))
    return { kind: 'list', rows: [].values() };

  const layout = layoutOf(head, choice, declared);
  for (const title of head.slice(0, layout.first)) {
    if (!isEmptyRow(title.text))
      warn(title.number, 'This line was taken for a title or heading, and left out.');
  }
  const body = linesOf(text, head[layout.first]?.number ?? (head.at(-1)?.number ?? 0) + 1);
  const { kind, columns: order } = layout;
  if (kind === 'pairs') return { kind, order, rows: pairRows(body) };
  if (kind === 'list') {
    const { separator, isEven } = separatorOf(head.slice(layout.first));
    // "King, Ada" is how people type one name, and "King,Ada" how a spreadsheet saves two cells.
    const mayBeATable =
      isEven &&
      head.every(
        (line) => withoutPadding(cellsOf(line.text, separator)).length !== 1 && !line.text.includes(', '),
      );
    if (mayBeATable) warn(head[0]?.number ?? 1, MAY_BE_A_TABLE);
    return { kind, order: [], rows: listRows(body) };
  }
  const { separator } = layout;
  if (kind === 'rows') return { kind, order, separator, rows: numberedRows(body, separator, order?.length) };
  if (kind === 'cells') return { kind, separator, fault: layout.fault, rows: separatedRows(body, separator) };
  if (layout.isGuessed) warn(head[0]?.number ?? 1, 'This line was taken for the header.');
  const rows = separatedRows(body, separator, layout.wrapped);
  return { kind, separator, header: rows.next().value as Row, rows };
}

export const MAY_BE_A_TABLE =
  'Every line has the same cells, so this may be a table, but each was read as one name. Choose its columns with nameColumn.';

/** `fault` is for a table that cannot be read unless its columns are chosen. */
export function tableOf(text: string, choice: Choice, warn: Warn): Table & { fault?: string } {
  const opening = text.trimStart().slice(0, 1_000);
  // A name can look like anything, so our own format is tried before the others.
  const order = choice.order ?? FIELDS;
  if (PLAYERS_TXT.test(opening) && order.length === FIELDS.length)
    return { kind: 'pairs', order, rows: pairRows(linesOf(text)) };
  const fenced = withoutFence(text);
  if (fenced !== undefined) return tableOf(fenced, choice, warn);
  if (JSON_TEXT.test(opening)) {
    if (choice.order?.length)
      throw invalidField(
        'columns',
        'JSON names its own numbers. Leave columns out, or say none for the names alone.',
      );
    return jsonTable(text, warn);
  }
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(opening));
  if (other) throw unreadable(1, other[1]);
  return tableOfLines(text, choice, warn);
}
