import { endsLine, LONGEST_LINE } from './lines.js';
import { Pace } from './pace.js';
import { unreadable } from './problems.js';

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
  private readonly pace = new Pace();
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

  /** Hands each item of the list that was just opened to `take`, and stops on the bracket that closes it. */
  async items(take: (item: unknown, line: number) => void): Promise<void> {
    const { depth } = this;
    for (let mark: string | undefined = ',', count = 0; mark === ','; count++) {
      if (this.pace.due) await this.pace.breathe();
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
      take(parsed(this.text.slice(start, this.index), line), line);
    }
  }
}

/**
 * Hands each item of the file's list of players to `take`. `JSON.parse` gets one item at a time, because on
 * the whole file it would hold up the event loop, and could not say on which line a player is.
 * Gives back the rest of the file, with the list emptied.
 */
export async function eachJsonPlayer(
  text: string,
  take: (item: unknown, line: number) => void,
): Promise<unknown> {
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
  await cursor.items(take);
  const after = text.slice(cursor.index).trimEnd();
  if (after.length > LONGEST_LINE || /"(?:players|items)"\s*:\s*\[/i.test(after)) {
    throw unreadable(cursor.line, `The JSON goes on after its list of players. ${SHAPE}`);
  }
  return parsed(before.trimStart() + after, cursor.line);
}
