import { unreadable } from './problems.js';

export interface Line {
  /** As an editor counts, from 1. */
  number: number;
  /** Never blank, and not trimmed: a leading tab is an empty cell. */
  text: string;
}

/** Room for a spreadsheet's 16,384 columns. It bounds the work that any one line can cause. */
export const LONGEST_LINE = 20_000;

const LF = 10;
const CR = 13;

/** Whether the character at `index` is the last of a line end: LF, CRLF or a lone CR. */
export function endsLine(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code === LF || (code === CR && text.charCodeAt(index + 1) !== LF);
}

export function lineNumberAt(text: string, offset: number): number {
  let number = 1;
  for (let index = 0; index < offset; index++) if (endsLine(text, index)) number++;
  return number;
}

/** The lines that are not blank, from line number `from` on. */
export function* linesOf(text: string, from = 1): Generator<Line, undefined> {
  const visible = /\S/g;
  const lineEnd = /[\r\n]|$/g;
  let number = 1;
  let start = 0;
  while (visible.test(text)) {
    for (let index = start; index < visible.lastIndex; index++) {
      if (!endsLine(text, index)) continue;
      number++;
      start = index + 1;
    }
    lineEnd.lastIndex = visible.lastIndex;
    const end = lineEnd.exec(text)?.index ?? text.length;
    if (end - start > LONGEST_LINE) {
      const limit = LONGEST_LINE.toLocaleString('en');
      throw unreadable(number, `This line has over ${limit} characters. Give each player their own line.`);
    }
    if (number >= from) yield { number, text: text.slice(start, end) };
    visible.lastIndex = start = end;
  }
}
