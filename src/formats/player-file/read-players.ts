// From a table and a mapping to players.
import { counted } from '../../domain/wording.js';
import { fromTextCell } from '../spreadsheet-cell.js';
import { SPREADSHEET_ERROR, withoutPadding } from './cells.js';
import { type Field, FIELDS, isField } from './columns.js';
import { NAME_THE_SET } from './decode.js';
import { wordOf } from './headings.js';
import type { Mapping } from './mapping.js';
import { idInDigits } from './numbers.js';
import { hasLostLetters, holdsAddress, isGarbled } from './odd-names.js';
import { quoted } from './problems.js';
import type { Roster } from './roster.js';
import { NO_VALUE, type Row, type Table } from './table.js';

const MOST_COLUMNS_NAMED = 10;
const NO_GRADE = /^(?:|-|EX|N\/A)$/i;
/** Headings that mean a whole name in one school, and a first name in the next. */
const MAY_BE_A_FIRST_NAME = ['nombre', 'nome'];

/** A cell too many or too few would shift the others into the wrong columns. */
function widthFault({ cells }: Row, { separator = '', kind }: Table, mapping: Mapping): string | undefined {
  const { headings, order, nameAt, hasNumbers } = mapping;
  if (order && cells.length !== order.length + 1) {
    const expected = `${counted(order.length, 'number')} (${order.join(' ')})`;
    return `Expected ${expected} after ${quoted(cells[0]?.trim() ?? '')}, found ${cells.length - 1}. Mend the line.`;
  }
  if (kind !== 'table') return undefined;
  const [width, filled] = [withoutPadding(headings).length, withoutPadding(cells).length];
  if (filled > headings.length || (filled > width && cells.length !== headings.length)) {
    const fix = `If a cell holds ${separator === '\t' ? 'a tab' : quoted(separator)}, put it in double quotes.`;
    return `This row has ${filled} cells, but the header has ${width}. ${fix}`;
  }
  const isShort = cells.length < width && (hasNumbers || nameAt.some((index) => index > 0));
  return isShort
    ? `This row has only ${cells.length} of the header's ${width} cells. Fill it in, or delete it.`
    : undefined;
}

function formulaFault({ cells }: Row, mapping: Mapping): string | undefined {
  return cells.some((cell, index) => cell === NO_VALUE && mapping.roleOf(index))
    ? 'This row has a formula with no value. Open the workbook in a spreadsheet, and save it again.'
    : undefined;
}

export class PlayerReader {
  /** The lines that were left out because they are no players. */
  readonly leftOut: number[] = [];
  private readonly filledColumns = new Set<number>();
  private hasEnded = false;

  constructor(
    private readonly table: Table,
    private readonly mapping: Mapping,
    private readonly roster: Roster,
    private readonly isSetAssumed = false,
  ) {}

  read(row: Row): void {
    const { mapping, roster } = this;
    const { line, cells, numbersLine = line } = row;
    if (row.fault !== undefined) return roster.refuse(line, row.fault);
    if (cells.length === 0) return roster.passOver();
    const reason = this.whyNoPlayer(row);
    if (reason !== undefined) return this.leaveOut(line, reason);
    const fault = widthFault(row, this.table, mapping) ?? formulaFault(row, mapping);
    if (fault !== undefined) return roster.refuse(numbersLine, fault);

    const parts = mapping.nameAt.map((index) => this.textAt(cells, index));
    const name = parts.join(' ');
    const misread = this.whyNoName(name);
    if (misread !== undefined) return roster.refuse(line, misread);
    const numbers = FIELDS.flatMap((field): [Field, string][] =>
      mapping.at.has(field) ? [[field, cells[mapping.at.get(field) ?? -1] ?? '']] : [],
    );
    if (mapping.hasNumbers && parts.join('') === '' && numbers.every(([, cell]) => cell === ''))
      return this.leaveOut(line, 'This row has no name and no numbers, and was left out.');
    if (row.doubt !== undefined) roster.warn(line, row.doubt);
    if (this.table.header && parts.some((part) => SPREADSHEET_ERROR.test(part)))
      roster.warn(line, "This name looks like a spreadsheet's error message.");
    if (holdsAddress(name)) roster.warn(line, 'This name is an address, and every player will see it.');
    if (hasLostLetters(name))
      roster.warn(
        line,
        'This name has question marks where letters may be lost. If so, save it as "CSV UTF-8".',
      );
    if (this.table.header)
      for (const [index, cell] of cells.entries()) if (cell) this.filledColumns.add(index);
    const isGradebook = mapping.known !== undefined || mapping.isChosen('points');
    const graded = numbers.filter(
      ([field, cell]) => !(isGradebook && field === 'points' && NO_GRADE.test(cell)),
    );
    if (graded.length < numbers.length)
      roster.warn(line, 'This row has no grade, so the player gets the starting points.');
    const [id, group] = (['id', 'group'] as const).map(
      (role) => this.textAt(cells, mapping.at.get(role) ?? -1) || undefined,
    );
    roster.add(
      line,
      name,
      { line: numbersLine, cells: graded, separator: this.table.separator },
      {
        id: id && this.table.kind !== 'json' ? idInDigits(id) : id,
        group,
        isIdChosen: mapping.isChosen('id'),
      },
    );
  }

  /** Once every player is known: in a cross table, the headings are names. */
  warnOfColumns(): void {
    const { table, mapping, roster } = this;
    const { headings, meanings, nameAt, known, at } = mapping;
    const warn = (message: string): void =>
      roster.warnOfFile(table.header?.line ?? roster.players[0]?.line ?? 1, message);
    const label = (index: number): string =>
      !headings[index] || roster.has(headings[index]) ? `number ${index + 1}` : quoted(headings[index]);
    if (table.kind === 'rows' && mapping.order && !table.order)
      warn(
        `The file has no header, so its numbers were read as ${FIELDS.join(', ')}. Give any other order with columns.`,
      );
    if (!table.header || this.filledColumns.size === 0) return;
    if (known) warn(`The file was recognised as an export of ${known.name}.`);
    const unused = [...this.filledColumns]
      .filter((index) => !mapping.roleOf(index) && meanings[index] !== 'derived')
      .sort((a, b) => a - b);
    const more = unused.length > MOST_COLUMNS_NAMED ? ` and ${unused.length - MOST_COLUMNS_NAMED} more` : '';
    const list = unused.slice(0, MOST_COLUMNS_NAMED).map(label).join(', ') + more;
    if (unused.length > 0)
      warn(unused.length > 1 ? `Columns ${list} were left out.` : `Column ${list} was left out.`);
    if (nameAt.length > 1)
      warn(`Each name was put together from the columns ${nameAt.map(label).join(' and ')}.`);
    if (at.has('id') && !mapping.isChosen('id'))
      warn(`Column ${label(at.get('id') ?? 0)} was taken as the external ids.`);
    for (const field of FIELDS) {
      const meaning = meanings[at.get(field) ?? -1];
      if (isField(meaning) && meaning !== field)
        warn(`The column headed as ${meaning} was read as ${field}, as you chose.`);
    }
    const [only = 0] = nameAt;
    const isFirstName =
      nameAt.length === 1 &&
      (meanings[only] === 'given' || MAY_BE_A_FIRST_NAME.includes(wordOf(headings[only] ?? '')));
    const surname = unused.find(
      (index) =>
        meanings[index] === undefined && mapping.cellsAt(index).every((cell) => /^[^\d@]*$/.test(cell)),
    );
    if (isFirstName && surname !== undefined)
      warn(
        `Only first names may have been read. If column ${label(surname)} holds surnames, choose both with nameColumn.`,
      );
  }

  private whyNoName(name: string): string | undefined {
    if (this.isSetAssumed && isGarbled(name))
      return `${quoted(name)} is no name, so the file's letters came out wrong. ${NAME_THE_SET}`;
    // A board's names have been on show already, and every export must come in again.
    const isBoard = this.table.kind === 'json' || this.mapping.at.has('played');
    return holdsAddress(name) && !isBoard && !this.mapping.isChosen('name')
      ? 'This name is an address, which every player would see. Write a name, or choose the column with nameColumn.'
      : undefined;
  }

  private whyNoPlayer(row: Row): string | undefined {
    const { headings, known } = this.mapping;
    if (this.hasEnded) return '';
    this.hasEnded = known?.endsAt?.test(row.cells[0] ?? '') ?? false;
    if (this.hasEnded) return 'The list of people ends here, and the rest was left out.';
    if (
      this.table.kind === 'table' &&
      headings.every((heading, index) => heading === (row.cells[index] ?? ''))
    )
      return 'This row repeats the header, and was left out.';
    return this.mapping.isPerson(row) ? undefined : 'This row is no student, and was left out.';
  }

  private leaveOut(line: number, reason: string): void {
    if (reason) this.roster.warn(line, reason);
    this.leftOut.push(line);
    this.roster.passOver();
  }

  /** `="007"` is how other programs keep a spreadsheet from reading a number. Our own two formats guard nothing. */
  private textAt(cells: string[], index: number): string {
    const [cell = '', { kind }, prefix] = [cells[index], this.table, this.mapping.known?.prefix];
    if (kind === 'pairs' || kind === 'json') return cell;
    if (prefix && cell.startsWith(prefix)) return cell.slice(prefix.length);
    return (kind === 'list' ? undefined : /^="([^"]*)"$/.exec(cell)?.[1]) ?? fromTextCell(cell);
  }
}
