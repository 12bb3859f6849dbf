import { withoutPadding } from './cells.js';
import { type Choice, columnOf, type Role } from './choice.js';
import { type Column, FIELDS, isField, MOST_COLUMNS } from './columns.js';
import { type Meaning, meaningOf, nameColumns, wordOf } from './headings.js';
import { KNOWN_EXPORTS, type KnownExport } from './known-exports.js';
import { isNumeral, lookLikeIds } from './numbers.js';
import { holdsAddress } from './odd-names.js';
import { quoted } from './problems.js';
import type { Row, Table } from './table.js';

/** Which column of a table holds what, going by the options, the headings and the first rows. */
export class Mapping {
  readonly headings: string[];
  readonly known?: KnownExport;
  readonly nameAt: number[] = [];
  readonly at = new Map<Role, number>();
  /** With no header and no column chosen, every row has the name and then exactly these numbers. */
  readonly order?: readonly Column[];
  /** Why no players can be read with it. */
  fault?: string;
  readonly meanings: (Meaning | undefined)[];
  /** The known export's signs of a row that is no person, each with its column. */
  private readonly notPeople: { index: number; is: RegExp }[];

  constructor(
    table: Table,
    private readonly sample: readonly Row[],
    private readonly choice: Choice,
  ) {
    this.headings = table.header?.cells.slice(0, MOST_COLUMNS) ?? [];
    if (withoutPadding(table.header?.cells ?? []).length > MOST_COLUMNS)
      this.fault = `There are over ${MOST_COLUMNS} columns. Delete those that are not needed.`;
    const words = this.headings.map(wordOf);
    this.known = KNOWN_EXPORTS.find(
      ({ signs, rowSign }) =>
        signs.every((sign) => words.some((word) => sign.test(word))) &&
        (!rowSign || sample.some(({ cells }) => rowSign.test(cells[0] ?? ''))),
    );
    const special = new Map(Object.entries(this.known?.meanings ?? {}));
    this.meanings = this.headings.map(
      (heading, index) => special.get(words[index] ?? '') ?? meaningOf(heading),
    );
    const student = Math.max(0, this.meanings.indexOf('alias'));
    this.notPeople = (this.known?.notPeople ?? [])
      .map(({ under, is }) => ({ index: under === undefined ? student : columnOf(this.headings, under), is }))
      .filter(({ index }) => index >= 0);
    // Where there is no other column for the points, P could stand for them.
    if (!this.meanings.includes('points') && words.includes('p'))
      this.meanings[words.indexOf('p')] = undefined;

    this.nameAt.push(...choice.name.map((column) => this.find('name', column)));
    if (table.header) this.byHeadings(table);
    else if (choice.name.length === 0) {
      this.nameAt.push(0);
      const isChosen = choice.others.length > 0 && !choice.order;
      if (!isChosen) this.order = table.order ?? (table.kind === 'json' ? [] : FIELDS);
    }
    if (!table.header)
      this.inOrder(
        this.order ?? choice.order ?? [],
        this.columnsBut(() => true),
      );
    for (const [role, column] of choice.others) this.choose(role, column);
  }

  get hasNumbers(): boolean {
    return FIELDS.some((field) => this.at.has(field));
  }

  get width(): number {
    return Math.min(
      MOST_COLUMNS,
      Math.max(
        this.headings.length,
        1 + (this.order?.length ?? 0),
        ...this.sample.map(({ cells }) => cells.length),
      ),
    );
  }

  /** Columns of numbers that are not known to be anything else, and do not look like ids. */
  get mayBeScores(): number[] {
    const isUnknown = (index: number): boolean =>
      this.meanings[index] === undefined || isField(this.meanings[index]);
    return this.numeric().filter((index) => isUnknown(index) && !lookLikeIds(this.cellsAt(index)));
  }

  isChosen(role: Role | 'name'): boolean {
    if (role === 'name') return this.choice.name.length > 0;
    return this.choice.others.some(([chosen]) => chosen === role);
  }

  roleOf(index: number): Role | 'name' | undefined {
    return this.nameAt.includes(index) ? 'name' : [...this.at].find(([, at]) => at === index)?.[0];
  }

  cellsAt(index: number): string[] {
    return this.sample.filter((row) => this.isPerson(row)).map(({ cells }) => cells[index] ?? '');
  }

  isPerson({ cells }: Row): boolean {
    return !this.notPeople.some(({ index, is }) => is.test((cells[index] ?? '').replace(/\s+/g, ' ')));
  }

  private find(role: Role | 'name', column: string): number {
    const index = columnOf(this.headings, column);
    if (index >= 0 && index < this.width) return index;
    this.fault ??= `${role}Column is ${quoted(column)}, and the table has no such column. Give a heading, or a number from 1 to ${this.width}.`;
    return 0;
  }

  private choose(role: Role, column: string): void {
    if (column === 'none') return void this.at.delete(role);
    const index = this.find(role, column);
    for (const [other, at] of this.at) if (at === index && !this.isChosen(other)) this.at.delete(other);
    this.at.set(role, index);
  }

  private columnsBut(test: (index: number) => boolean): number[] {
    return Array.from({ length: this.width }, (_, index) => index).filter(
      (index) => !this.nameAt.includes(index) && test(index),
    );
  }

  private numeric(): number[] {
    return this.columnsBut((index) => isNumeral(this.cellsAt(index)[0] ?? ''));
  }

  private inOrder(order: readonly Column[], indexes: number[]): void {
    for (const [place, column] of order.entries())
      if (column !== 'skip') this.at.set(column, indexes[place] ?? -1);
  }

  private checkSingle(index: number): void {
    const twin = this.meanings.lastIndexOf(this.meanings[index]);
    if (twin === index || this.meanings[index] === 'alias') return;
    const both = [index, twin].map((at) => quoted(this.headings[at] ?? '')).join(' and ');
    this.fault ??= `The columns ${both} mean the same. Rename or delete one.`;
  }

  /** A column that is headed as names may hold addresses or student numbers, with the names in another. */
  private passOverNonNames(): void {
    const [index = -1] = nameColumns(this.meanings);
    const cells = this.cellsAt(index);
    const areIds = this.known !== undefined && cells.every(isNumeral);
    if (!areIds && 2 * cells.filter(holdsAddress).length < cells.length) return;
    const others = this.meanings.map((meaning, at) => (at === index ? undefined : meaning));
    if (nameColumns(others).length > 0) this.meanings[index] = areIds ? 'id' : 'detail';
  }

  private byHeadings({ kind }: Table): void {
    const { meanings, headings, choice } = this;
    if (choice.name.length === 0) {
      this.passOverNonNames();
      this.nameAt.push(...nameColumns(meanings));
      for (const index of this.nameAt) this.checkSingle(index);
    }
    if (this.nameAt.length === 0)
      this.fault ??=
        kind === 'json'
          ? 'This player has no "name". Give every player one.'
          : 'No column is headed Name. Say which holds it with nameColumn.';
    // Of several, a bare "ID" is the least likely to be the school's.
    const ids = this.columnsBut((index) => meanings[index] === 'id' && this.cellsAt(index).some(Boolean));
    const id = ids.find((index) => wordOf(headings[index] ?? '') !== 'id') ?? ids[0];
    if (id !== undefined) this.at.set('id', id);
    const [group] = this.columnsBut((index) => meanings[index] === 'group');
    if (choice.takesGroups && group !== undefined) this.at.set('group', group);
    if (choice.order) return this.byOrder(choice.order);

    for (const field of FIELDS.filter((each) => meanings.includes(each) && !this.isChosen(each))) {
      this.checkSingle(meanings.indexOf(field));
      this.at.set(field, meanings.indexOf(field));
    }
    const doubtful = this.mayBeScores.find(
      (index) => meanings[index] === undefined && headings[index] !== '',
    );
    const isSettled =
      this.known !== undefined ||
      meanings.includes('points') ||
      choice.name.length + choice.others.length > 0;
    if (doubtful !== undefined && !isSettled)
      this.fault ??= `No column is headed Points, and ${quoted(headings[doubtful] ?? '')} holds numbers.`;
  }

  private byOrder(order: Column[]): void {
    const numeric = this.numeric();
    const headed = this.columnsBut((index) => Boolean(this.headings[index]));
    const chosen = [numeric, headed, this.columnsBut((index) => isField(this.meanings[index])), []].find(
      ({ length }) => length === order.length,
    );
    if (chosen) this.inOrder(order, chosen);
    else
      this.fault ??= `columns lists ${order.length}, but the table has ${numeric.length} columns of numbers. List each one, with skip for those to leave out.`;
    if (FIELDS.some((field) => this.at.has(field) && this.at.get(field) === this.at.get('id')))
      this.at.delete('id');
  }
}
