// Writes one column into a sheet's XML. It is edited as text, so that all that is not understood here stays.
import { Pace } from '../player-file/pace.js';
import { unreadable } from '../player-file/problems.js';
import { type Filling, MARK } from './filling.js';

const BEFORE_A_ROW = /(?=<(?:\w+:)?row[\s/>])/;
const BEFORE_A_CELL = /(?=<(?:\w+:)?c[\s/>])/;
const WHOLE_CELL = /^<[^>]*\/>|^.*?<\/(?:\w+:)?c>/s;
const FORMULA = /<(?:\w+:)?f[\s/>]/;

/** Of the tag with which `xml` begins, under any prefix. */
export function attributeOf(xml: string, name: string): string | undefined {
  const tag = /^<(?:"[^"]*"|'[^']*'|[^>"'])*/.exec(xml)?.[0] ?? '';
  return new RegExp(`[\\s:]${name}\\s*=\\s*(["'])(.*?)\\1`).exec(tag)?.[2];
}

/** A is 0, and AA is 26. */
function lettersOf(column: number): string {
  return column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}

function columnAt(reference: string): number {
  const letters = Array.from(reference.replace(/\d+$/, ''));
  return letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Rows and cells may leave out their places, and then follow the one before. */
function placesOf(elements: string[], placeOf: (reference: string) => number, first: number): number[] {
  let next = first;
  return elements.map((element) => {
    const reference = attributeOf(element, 'r');
    if (reference !== undefined) next = placeOf(reference);
    return next++;
  });
}

const escaped = (text: string): string =>
  text.replace(/[^ -~]|[&<>]/gu, (character) => `&#${character.codePointAt(0) ?? 0};`);

function rowWith(row: string, line: number, column: number, value: number | string): string {
  const prefix = /^<(\w+:)/.exec(row)?.[1] ?? '';
  const tagged = (name: string, inner: string, attributes = ''): string =>
    `<${prefix}${name}${attributes}>${inner}</${prefix}${name}>`;
  const [opening = '', ...cells] = row.split(BEFORE_A_CELL);
  // The last piece goes on to the end of the row.
  const last = cells.pop() ?? '';
  const lastCell = WHOLE_CELL.exec(last)?.[0] ?? '';
  cells.push(lastCell);

  const columns = placesOf(cells, columnAt, 0);
  const at = columns.filter((each) => each < column).length;
  const old = columns[at] === column ? cells[at] : undefined;
  if (old !== undefined && FORMULA.test(old))
    throw unreadable(line, 'The cell for this mark holds a formula. Choose another column.');
  // A new heading looks like the one before it.
  const style = attributeOf((typeof value === 'string' ? cells[at - 1] : old) ?? '', 's');
  const attributes = ` r="${lettersOf(column)}${line}"${style === undefined ? '' : ` s="${style}"`}`;
  const cell =
    typeof value === 'string'
      ? tagged('c', tagged('is', tagged('t', escaped(value))), `${attributes} t="inlineStr"`)
      : tagged('c', tagged('v', MARK.format(value)), attributes);
  cells.splice(at, old === undefined ? 0 : 1, cell);
  // `spans` is only a hint of the row's width, which may no longer be true.
  return opening.replace(/ spans="[^"]*"/, '') + cells.join('') + last.slice(lastCell.length);
}

/** Some readers look no further than the size that a sheet states. */
function widened(opening: string, column: number): string {
  return opening.replace(/(?<=dimension ref="[A-Z]+\d+:)[A-Z]+/, (last) =>
    lettersOf(Math.max(column, columnAt(last))),
  );
}

/** A formula is saved with its result, which the marks may have changed. */
function recalculated(xml: string): string {
  if (!FORMULA.test(xml) || xml.includes('sheetCalcPr')) return xml;
  return xml.replace(/<\/(\w+:)?sheetData>/, '$&<$1sheetCalcPr fullCalcOnLoad="1"/>');
}

export async function fillSheet(xml: string, filling: Filling): Promise<string> {
  const { headerLine, column, newHeading, marks } = filling;
  const [opening = '', ...rows] = xml.split(BEFORE_A_ROW);
  const pace = new Pace();
  for (const [index, line] of placesOf(rows, Number, 1).entries()) {
    if (pace.due) await pace.breathe();
    const value = line === headerLine ? newHeading : marks.get(line);
    if (value !== undefined) rows[index] = rowWith(rows[index] ?? '', line, column, value);
  }
  return recalculated(widened(opening, column) + rows.join(''));
}
