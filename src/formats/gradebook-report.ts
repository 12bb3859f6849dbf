// What the service tells of a gradebook that it has filled in. The answer's body is the file, so this is a header.
import type { FileOptions } from './shapes.js';

export const REPORT_HEADER = 'Gradebook-Report';

/** A proxy such as nginx takes 4 KiB of headers in all. */
const MOST_BYTES = 3_000;

export type GradebookFileOptions = Pick<
  FileOptions,
  'nameColumn' | 'idColumn' | 'skipLines' | 'sheet' | 'encoding'
> & {
  /** A heading, which is added if the file lacks it, or a number from 1. */
  column: string;
};

export interface LeftOut {
  count: number;
  /** As many of them as a header has room for. `line` is the file's. */
  first: { name: string; line?: number }[];
}

export interface GradebookReport {
  /** From 1. */
  column: number;
  added: boolean;
  /** How many marks were written. */
  filled: number;
  /** Rows that are no player's. */
  unmatched: LeftOut;
  /** Rows of players who are not on the board, or in the tournament. */
  unranked: LeftOut;
  /** Players who have a mark, and no row. */
  missing: LeftOut;
}

/** What each list is, in the words of the page and the command line. */
export const LEFT_OUT = [
  ['unmatched', 'In the file, but matched to no player'],
  ['unranked', 'In the file, but with no result to enter'],
  ['missing', 'With a result, but not in the file'],
] as const;

function asciiJson(value: object): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The longest list is shortened first. */
export function reportHeader(report: GradebookReport): string {
  for (let most = 200; ; most--) {
    const cut = { ...report };
    for (const [list] of LEFT_OUT) cut[list] = { ...report[list], first: report[list].first.slice(0, most) };
    const header = asciiJson(cut);
    if (header.length <= MOST_BYTES) return header;
  }
}
