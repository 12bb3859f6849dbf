/** What is to be written into a school's file. */
export interface Filling {
  headerLine: number;
  /** From 0. */
  column: number;
  /** Of a column that is to be added. */
  newHeading?: string;
  /** By the line on which each row begins. */
  marks: ReadonlyMap<number, number>;
}

/** Every digit, and never an exponent. */
export const MARK = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 20 });
