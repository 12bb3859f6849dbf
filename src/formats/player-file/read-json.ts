import { invalidField } from '../../rules/refusal.js';
import type { Column } from './columns.js';
import { Header } from './header.js';
import { eachJsonPlayer } from './json-list.js';
import { quoted, unreadable } from './problems.js';
import type { Roster } from './roster.js';

type Fields = Record<string, unknown>;

function isFields(item: unknown): item is Fields {
  return typeof item === 'object' && item !== null && !Array.isArray(item);
}

function cellOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return value === null || value === undefined ? '' : '{…}';
}

/** The first player's fields serve as the header. */
function headerOf(player: Fields, line: number, option: Column[] | undefined): Header {
  const header = new Header(line, Object.keys(player), Object.values(player).map(cellOf), option);
  if (header.nameAt.length === 0) throw unreadable(line, 'This player has no "name". Give every player one.');
  return header;
}

function addPlayer(roster: Roster, header: Header, player: Fields, line: number): void {
  const fields = new Map(Object.entries(player));
  const values = header.headings.map((key) => fields.get(key));
  for (const key of header.headings) fields.delete(key);
  const [extra] = fields.keys();
  if (extra !== undefined) {
    return roster.refuse(
      line,
      `The first player has no ${quoted(extra)}. Give every player the same fields.`,
    );
  }
  const parts = header.nameAt.map((index) => values[index]);
  if (!parts.every((part) => typeof part === 'string')) {
    return roster.refuse(line, "This player's name is missing or is not text. Give it in double quotes.");
  }
  // An id is the league's to give, so leaving it out is no news.
  const cells = values.map((value, index) => (header.headings[index] === 'id' ? '' : cellOf(value)));
  header.notice(cells);
  roster.add(line, parts.join(' '), { line, cells, columns: header.columns });
}

/** Reads our JSON export, a list of such players, or a list of names. */
export async function readJson(text: string, option: Column[] | undefined, roster: Roster): Promise<void> {
  if (option && option.length > 0) {
    throw invalidField(
      'columns',
      'JSON names its own numbers. Leave columns out, or say none for the names alone.',
    );
  }
  const list: { header?: Header; ofNames?: boolean } = {};
  const rest = await eachJsonPlayer(text, (item, line) => {
    list.ofNames ??= typeof item === 'string';
    if (list.ofNames && typeof item === 'string') return roster.add(line, item);
    if (list.ofNames || !isFields(item)) {
      return roster.refuse(line, 'This is not a player. Write each one as {"name": "Ada", "points": 100}.');
    }
    list.header ??= headerOf(item, line, option);
    addPlayer(roster, list.header, item, line);
  });
  list.header?.warnOfColumns(roster);
  if (isFields(rest) && typeof rest.next === 'string') {
    roster.warnOfFile(1, 'This is one page of a longer list. An export holds the whole board.');
  }
}
