// What a spreadsheet would run, or would turn into a number, a date or a truth value and save differently.
// These patterns decide the bytes of a snapshot's CSV, so they can never change.

const FORMULA = /^[=+\-@\uff1d\uff0b\uff0d\uff20]/;
const NUMBER = /^(?!\p{L}).*[0-9\uff10-\uff19]/u;
const DATE = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ ,./-]{0,2}\d/i;
const TRUTH = /^(?:true|false)$/i;

function needsApostrophe(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return FORMULA.test(bare) || NUMBER.test(bare) || DATE.test(bare) || TRUTH.test(bare);
}

/** A cell that a spreadsheet keeps as text: `=1+1` becomes `'=1+1`, and `'=1+1` becomes `''=1+1`. */
export function toTextCell(text: string): string {
  return needsApostrophe(text) ? `'${text}` : text;
}

/** Undoes `toTextCell`. The apostrophe of `'t Hooft` guards nothing, and stays. */
export function fromTextCell(cell: string): string {
  return cell.startsWith("'") && needsApostrophe(cell) ? cell.slice(1) : cell;
}

/** A cell for another system to read, which is changed only if a spreadsheet would run it. */
export function toInertCell(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

/** For any column but the first. A spreadsheet that splits at semicolons ignores the quotes there, and starts a cell. */
export function inLaterColumn(cell: string): string {
  return cell.replace(/;(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])/g, ";'");
}
