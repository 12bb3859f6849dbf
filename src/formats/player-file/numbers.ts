import { cellsOf, unquoted, withoutPadding } from './cells.js';

const NUMERAL = /^[-+\u2212]?\p{Nd}[\p{Nd}.,'\u2019]*(?:e[-+]?\d+)?$/iu;
const TWO_NUMBERS_FIRST = /^\s*-?\d+[\s,;|]+-?\d/;

export function isNumeral(cell: string): boolean {
  return NUMERAL.test(cell);
}

export interface NumberLine {
  cells: string[];
  /** Left out where white space parts the numbers. */
  separator?: string;
}

/** The cells of a line that holds only numbers. Mixed separators do not count: `1 1,070` is not three numbers. */
export function numbersOn(line: string): NumberLine | undefined {
  if (!/^[\s"]*[-+\u2212]?\p{Nd}/u.test(line)) return undefined;
  const separator = [';', '|', ','].find((candidate) => line.includes(candidate));
  if (separator !== undefined) {
    const cells = withoutPadding(cellsOf(line, separator));
    if (cells.every(isNumeral)) return { cells, separator };
    const spaced = cells.length === 1 ? cells.join('').split(/\s+/) : [];
    if (spaced.length > 0 && spaced.every(isNumeral)) return { cells: spaced, separator };
  }
  const cells = (unquoted(line) ?? line).trim().split(/\s+/);
  return cells.every(isNumeral) ? { cells } : undefined;
}

/** Whether a line is a player's numbers, or was meant to be. */
export function looksLikeNumbers(line: string): boolean {
  return TWO_NUMBERS_FIRST.test(line) || numbersOn(line) !== undefined;
}

const GROUPED = [
  /^[1-9]\d{0,2}(?:[ '\u2019]\d{3})+(?=(?:[.,]0+)?$)/,
  /^[1-9]\d{0,2}(?:,\d{3})+(?=(?:\.0+)?$)/,
  /^[1-9]\d{0,2}(?:\.\d{3})+(?=(?:,0+)?$)/,
];

/**
 * A whole number from 0 up, or else why the cell is not one, worded to follow the cell.
 * Where commas part the cells, a comma inside one is no decimal comma.
 */
export function wholeNumber(cell: string, separator?: string): number | string {
  if (/^\d+$/.test(cell)) return Number(cell);
  if (cell.length > 40) return 'is not a number. Write it in digits';
  const text = cell.normalize('NFKC').replace(/^\+/, '');
  if (/^[-\u2212(] ?\d/.test(text)) return 'is below 0. Write 0 or more';
  const [, mantissa, decimals = '', exponent] = /^(\d+)(?:[.,](\d+))?e\+?(\d+)$/i.exec(text) ?? [];
  // An exponent hides nothing where every digit is written.
  if (
    Number(exponent) <= decimals.length &&
    Number.isInteger(Number(`${mantissa ?? ''}.${decimals}e${exponent ?? ''}`))
  )
    return Number(`${mantissa ?? ''}.${decimals}e${exponent ?? ''}`);
  if (/^\d[\d.,]*e[-+]?\d+$/i.test(text)) {
    return 'may have been rounded by a spreadsheet. Write all its digits (format the column as a number)';
  }
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && !(separator === ',' && text.includes(','))) {
    return `could be ${text.replace(/\D/, '')} or a decimal. Write it in digits alone`;
  }
  const whole = [...GROUPED, /^\d+(?=(?:[.,]0+)?$)/].map((form) => form.exec(text)?.[0]).find(Boolean);
  if (whole !== undefined) return Number(whole.replace(/\D/g, ''));
  return /^\d*[.,]\d+$/.test(text)
    ? 'is not a whole number. Round it'
    : 'is not a number. Write it in digits';
}

/** An id that a program wrote as a decimal number, such as `1001.0` or `1.001E3`, in digits if it has them all. */
export function idInDigits(id: string): string {
  const number = /^[1-9]\d*\.0$/.test(id) || hasExponent(id) ? wholeNumber(id) : id;
  return typeof number === 'number' && Number.isSafeInteger(number) ? String(number) : id;
}

/** `12E3` could be anybody's id, but `1.2E4` and `1E+4` are a spreadsheet's work. */
export function hasExponent(id: string): boolean {
  return /^\d(?:[.,]\d+e\+?|e\+)\d+$/i.test(id);
}

/** Student numbers are long and of one length, or have leading zeros. Scores are seldom either. */
export function lookLikeIds(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  const areAlike = filled.every((cell) => /^\d{5,}$/.test(cell) && cell.length === filled[0]?.length);
  return (
    filled.some((cell) => /^0\d/.test(cell)) ||
    (areAlike && filled.length > 0 && new Set(filled).size === filled.length)
  );
}
