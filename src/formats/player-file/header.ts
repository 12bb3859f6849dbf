import { withoutPadding } from './cells.js';
import { type Column, columnsHint, isField } from './columns.js';
import { type Meaning, meaningOf, nameColumns } from './headings.js';
import { isNumeral } from './numbers.js';
import { quoted, unreadable } from './problems.js';
import type { Roster } from './roster.js';

const MOST_COLUMNS = 200;
const MOST_COLUMNS_NAMED = 10;

/** What each column of a table holds, going by its headings, its first row and the `columns` option. */
export class Header {
  readonly headings: string[];
  /** One for each heading. */
  readonly columns: Column[];
  readonly nameAt: number[];
  private readonly meanings: (Meaning | undefined)[];
  private readonly unusedYetFilled = new Set<number>();

  constructor(
    private readonly line: number,
    headings: string[],
    firstRow: string[],
    private readonly option: Column[] | undefined,
  ) {
    if (withoutPadding(headings).length > MOST_COLUMNS) {
      throw unreadable(line, `There are over ${MOST_COLUMNS} columns. Delete those that are not needed.`);
    }
    this.headings = headings.slice(0, MOST_COLUMNS);
    this.meanings = this.headings.map(meaningOf);
    // Where there is no other column for the points, P could stand for them.
    if (!this.meanings.includes('points')) {
      for (const [index, heading] of this.headings.entries())
        if (/^p$/i.test(heading)) this.meanings[index] = undefined;
    }
    this.nameAt = nameColumns(this.meanings);
    this.checkSingle(this.nameAt);
    this.columns = option ? this.byOption(option, firstRow) : this.byHeadings(firstRow);
  }

  get hasNumbers(): boolean {
    return this.columns.some(isField);
  }

  /** Takes note of which columns hold anything, so that only those are said to be left out. */
  notice(cells: string[]): void {
    for (const [index, column] of this.columns.entries()) {
      if (column === 'skip' && cells[index]) this.unusedYetFilled.add(index);
    }
  }

  /** To be called once every player is known: in a cross table, the headings are names. */
  warnOfColumns(roster: Roster): void {
    const labels = [...this.unusedYetFilled]
      .filter((index) => !this.nameAt.includes(index) && this.meanings[index] !== 'derived')
      .sort((a, b) => a - b)
      .map((index) => {
        const heading = this.headings[index] ?? '';
        return heading === '' || roster.has(heading) ? `number ${index + 1}` : quoted(heading);
      });
    if (labels.length > 0) {
      const more =
        labels.length > MOST_COLUMNS_NAMED ? ` and ${labels.length - MOST_COLUMNS_NAMED} more` : '';
      const list = labels.slice(0, MOST_COLUMNS_NAMED).join(', ') + more;
      roster.warnOfFile(
        this.line,
        labels.length > 1 ? `Columns ${list} were left out.` : `Column ${list} was left out.`,
      );
    }
    if (this.nameAt.length > 1) {
      const parts = this.nameAt.map((index) => quoted(this.headings[index] ?? '')).join(' and ');
      roster.warnOfFile(this.line, `Each name was put together from the columns ${parts}.`);
    }
    for (const [index, column] of this.columns.entries()) {
      const meaning = this.meanings[index];
      if (!this.option || column === 'skip' || !isField(meaning) || meaning === column) continue;
      roster.warnOfFile(this.line, `The column headed as ${meaning} was read as ${column}, as columns says.`);
    }
  }

  private indexes(test: (index: number) => boolean): number[] {
    return [...this.headings.keys()].filter((index) => !this.nameAt.includes(index) && test(index));
  }

  private checkSingle(used: number[]): void {
    for (const index of used) {
      const twin = this.meanings.lastIndexOf(this.meanings[index]);
      if (twin === index || this.meanings[index] === 'alias') continue;
      const both = [index, twin].map((at) => quoted(this.headings[at] ?? '')).join(' and ');
      throw unreadable(this.line, `The columns ${both} mean the same. Rename or delete one.`);
    }
  }

  private byHeadings(firstRow: string[]): Column[] {
    this.checkSingle(this.indexes((index) => isField(this.meanings[index])));
    const numeric = this.indexes((index) => isNumeral(firstRow[index] ?? ''));
    const doubtful = numeric.find(
      (index) => this.meanings[index] === undefined && this.headings[index] !== '',
    );
    if (doubtful !== undefined && !this.meanings.includes('points')) {
      const cause = `No column is headed Points, and ${quoted(this.headings[doubtful] ?? '')} holds numbers.`;
      const fix = `Rename it, or ${columnsHint(numeric.length)}, or use columns=none for the names alone.`;
      throw unreadable(this.line, `${cause} ${fix}`);
    }
    return this.meanings.map((meaning) => (isField(meaning) ? meaning : 'skip'));
  }

  private byOption(option: Column[], firstRow: string[]): Column[] {
    const numeric = this.indexes((index) => isNumeral(firstRow[index] ?? ''));
    const chosen = [
      numeric,
      this.indexes((index) => this.headings[index] !== ''),
      this.indexes((index) => isField(this.meanings[index])),
      [],
    ].find((indexes) => indexes.length === option.length);
    if (!chosen) {
      const cause = `columns lists ${option.length}, but the table has ${numeric.length} columns of numbers.`;
      throw unreadable(this.line, `${cause} List each one, with skip for those to leave out.`);
    }
    const columns = this.headings.map((): Column => 'skip');
    for (const [place, index] of chosen.entries()) columns[index] = option[place] ?? 'skip';
    return columns;
  }
}
