import { isObject } from '../../domain/fields.js';
import { meaningOf, nameColumns } from './headings.js';
import { endsLine, LONGEST_LINE } from './lines.js';
import { quoted, unreadable } from './problems.js';
import type { Row, Table, Warn } from './table.js';

const LIST_KEY = /"(?:players|items)"\s*:\s*$/i;
const SHAPE = 'Give a list of players, or an object with such a list under "players".';

function parsed(json: string, line: number): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw unreadable(line, 'The JSON that starts here is broken. Check its quotes, commas and brackets.');
  }
}

/** Follows JSON text through its strings and brackets, and counts its lines. */
class Cursor {
  index = -1;
  line = 1;
  depth = 0;
  private readonly marks = /[^\s]/g;

  constructor(private readonly text: string) {}

  /** Moves past white space and whole strings. Gives the first character of what it stopped on. */
  next(): string | undefined {
    const { text } = this;
    this.marks.lastIndex = this.index + 1;
    const found = this.marks.test(text) ? this.marks.lastIndex - 1 : text.length;
    while (++this.index < found) if (endsLine(text, this.index)) this.line++;
    const mark = text[found];
    if (mark === '{' || mark === '[') this.depth++;
    if (mark === '}' || mark === ']') this.depth--;
    if (mark === '"') {
      while (++this.index < text.length && text[this.index] !== '"')
        if (text[this.index] === '\\') this.index++;
    }
    return mark;
  }

  /** Each item of the list that was just opened, and its line. It stops on the bracket that closes it. */
  *items(): Generator<[unknown, number]> {
    const { depth } = this;
    for (let mark: string | undefined = ',', count = 0; mark === ','; count++) {
      const start = this.index + 1;
      mark = this.next();
      const { line } = this;
      if (mark === ']' && count === 0) return;
      while (mark !== undefined && this.depth >= depth && !(mark === ',' && this.depth === depth)) {
        mark = this.next();
        if (this.index - start > LONGEST_LINE)
          throw unreadable(line, `This is too long for a player. ${SHAPE}`);
      }
      if (mark === undefined)
        throw unreadable(line, 'The JSON is cut off here. Export or download it again.');
      yield [parsed(this.text.slice(start, this.index), line), line];
    }
  }
}

/**
 * Each item of the file's list of players, and its line. `JSON.parse` gets one item at a time, because on
 * the whole file it would hold up the event loop, and could not say on which line a player is.
 */
function* jsonPlayers(text: string, onRest: (rest: unknown) => void): Generator<[unknown, number]> {
  const cursor = new Cursor(text);
  const opensList = (): boolean =>
    cursor.depth === 1 ||
    (cursor.depth === 2 && LIST_KEY.test(text.slice(Math.max(0, cursor.index - 100), cursor.index)));
  for (let mark = cursor.next(); !(mark === '[' && opensList()); mark = cursor.next()) {
    if (mark === undefined || cursor.index > LONGEST_LINE) {
      throw unreadable(1, `This JSON holds no list of players. ${SHAPE}`);
    }
  }
  const before = text.slice(0, cursor.index + 1);
  yield* cursor.items();
  const after = text.slice(cursor.index).trimEnd();
  if (after.length > LONGEST_LINE || /"(?:players|items)"\s*:\s*\[/i.test(after)) {
    throw unreadable(cursor.line, `The JSON goes on after its list of players. ${SHAPE}`);
  }
  onRest(parsed(before.trimStart() + after, cursor.line));
}

function cellOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return value === null || value === undefined ? '' : '{…}';
}

/** The first player's fields, and those of them that make up the name. */
interface Keys {
  all: ReadonlySet<string>;
  ofName: string[];
}

function keysOf(first: object): Keys {
  const all = Object.keys(first);
  return { all: new Set(all), ofName: nameColumns(all.map(meaningOf)).map((index) => all[index] ?? '') };
}

function rowOf(item: unknown, line: number, keys?: Keys): Row {
  if (!keys && typeof item === 'string') return { line, cells: [item] };
  if (!keys || !isObject(item))
    return {
      line,
      cells: [],
      fault: 'This is not a player. Write each one as {"name": "Ada", "points": 100}.',
    };
  const fields = new Map(Object.entries(item));
  // An id is the league's to give, so leaving it out is no news.
  const cells = [...keys.all].map((key) => (key === 'id' ? '' : cellOf(fields.get(key))));
  const extra = [...fields.keys()].find((key) => !keys.all.has(key));
  if (extra !== undefined)
    return {
      line,
      cells,
      fault: `The first player has no ${quoted(extra)}. Give every player the same fields.`,
    };
  const isNamed = keys.ofName.every((key) => typeof fields.get(key) === 'string');
  return {
    line,
    cells,
    fault: isNamed ? undefined : "This player's name is missing or is not text. Give it in double quotes.",
  };
}

/** Our JSON export, a list of such players, or a list of names. The first player's fields serve as the header. */
export function jsonTable(text: string, warn: Warn): Table {
  const [[first, line] = []] = jsonPlayers(text, () => undefined);
  const keys = isObject(first) ? keysOf(first) : undefined;
  function* rows(): Generator<Row> {
    const checkRest = (rest: unknown): void => {
      if (isObject(rest) && typeof rest.next === 'string')
        warn(1, 'This is one page of a longer list. An export holds the whole board.');
    };
    for (const [item, at] of jsonPlayers(text, checkRest)) yield rowOf(item, at, keys);
  }
  return { kind: 'json', header: keys && { line: line ?? 1, cells: [...keys.all] }, rows: rows() };
}
