import { LIMITS } from '../../rules/limits.js';
import { Refusal } from '../../rules/refusal.js';
import { isEmptyRow } from './cells.js';
import { type Column, FIELDS, parseColumns } from './columns.js';
import { decode } from './decode.js';
import { HEAD_LINES, layoutOf } from './layout.js';
import { firstLines, linesOf } from './lines.js';
import { unreadable } from './problems.js';
import { readJson } from './read-json.js';
import { readList } from './read-list.js';
import { readPairs } from './read-pairs.js';
import { readRows } from './read-rows.js';
import { readTable } from './read-table.js';
import { type PlayerFile, Roster } from './roster.js';

export type { FilePlayer, PlayerFile } from './roster.js';

// These three look at a file's opening only.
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

async function readLines(text: string, option: Column[] | undefined, roster: Roster): Promise<void> {
  const lines = firstLines(text, HEAD_LINES);
  const declared = SEP_LINE.exec(lines[0]?.text ?? '')?.[1];
  const head = lines.slice(declared === undefined ? 0 : 1);
  if (lines.length < HEAD_LINES && head.every(({ text }) => isEmptyRow(text))) return;

  const layout = layoutOf(head, option, declared);
  for (const title of head.slice(0, layout.first)) {
    if (!isEmptyRow(title.text))
      roster.warnOfFile(title.number, 'This line was taken for a title or heading, and left out.');
  }
  const body = linesOf(text, head[layout.first]?.number ?? (head.at(-1)?.number ?? 0) + 1);
  switch (layout.kind) {
    case 'pairs':
      return readPairs(body, layout.columns ?? FIELDS, roster);
    case 'table':
      return readTable(body, layout, option, roster);
    case 'rows':
      return readRows(body, layout, roster);
    case 'list':
      return readList(body, roster);
  }
}

async function readText(text: string, option: Column[] | undefined, roster: Roster): Promise<void> {
  const opening = text.trimStart().slice(0, 1_000);
  // A name can look like anything, so our own format is tried before the others.
  if (PLAYERS_TXT.test(opening) && (option ?? FIELDS).length === FIELDS.length) {
    return readPairs(linesOf(text), option ?? FIELDS, roster);
  }
  const fenced = withoutFence(text);
  if (fenced !== undefined) return readText(fenced, option, roster);
  if (JSON_TEXT.test(opening)) return readJson(text, option, roster);
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(opening));
  if (other) throw unreadable(1, other[1]);
  return readLines(text, option, roster);
}

/** The players of a file as people save it. Whatever is wrong or ambiguous is a `Refusal` that names its lines. */
export async function readPlayerFile(
  bytes: Uint8Array,
  options: { columns?: string } = {},
): Promise<PlayerFile> {
  const option = options.columns === undefined ? undefined : parseColumns(options.columns);
  if (bytes.length > LIMITS.importBytes) {
    const limit = `${LIMITS.importBytes / 2 ** 20} MiB`;
    throw new Refusal('limit-exceeded', `An import takes at most ${limit} at a time. Split the file.`);
  }
  const { text, warning } = decode(bytes);
  const roster = new Roster();
  if (warning) roster.warnOfFile(warning.line, warning.message);
  await readText(text, option, roster);
  return roster.finish();
}
