import stringWidth from 'string-width';
import { type NamedTally, winRate } from '../rules/standing.js';

const NAME_WIDTH = 30;

interface NumberColumn {
  heading: string;
  width: number;
}

// Printable ASCII and accented Latin letters are one cell each, and much quicker to count than to segment.
const NARROW = /^[ -~\u00c0-\u024f]*$/;

function displayWidth(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

function widest(rows: readonly NamedTally[], least: number, widthOf: (row: NamedTally) => number): number {
  return rows.reduce((width, row) => Math.max(width, widthOf(row)), least);
}

function numberColumns(rows: readonly NamedTally[]): NumberColumn[] {
  const digits = (field: Exclude<keyof NamedTally, 'name'>, least: number): number =>
    Math.max(least, String(rows.reduce((most, row) => Math.max(most, row[field]), 0)).length);
  return [
    { heading: 'P', width: digits('played', 2) },
    { heading: 'W', width: digits('won', 2) },
    { heading: 'L', width: digits('lost', 2) },
    { heading: 'T', width: digits('tied', 2) },
    { heading: 'W-Rate', width: 7 },
    { heading: 'Points', width: digits('points', 6) },
  ];
}

/** The table, a line at a time. It is 61 characters wide unless a column's content needs more. */
export function* tableLines(rows: readonly NamedTally[]): Generator<string> {
  // No character is wider than two cells, so most names need no measuring here.
  const nameWidth = widest(rows, NAME_WIDTH, ({ name }) =>
    name.length * 2 > NAME_WIDTH ? displayWidth(name) : 0,
  );
  const columns = numberColumns(rows);
  const line = (name: string, cells: (string | number)[]): string => {
    const numbers = columns.map(({ width }, index) => String(cells[index]).padStart(width));
    return `| ${name}${''.padEnd(nameWidth - displayWidth(name))} ${numbers.join(' ')} |\n`;
  };
  const header = line(
    'Player Name',
    columns.map(({ heading }) => heading),
  );
  const rule = `|${'-'.repeat(header.length - '||\n'.length)}|\n`;

  yield rule + header + rule;
  if (rows.length === 0) yield '|                   No player to display.                   |\n';
  for (const row of rows) {
    yield line(row.name, [
      row.played,
      row.won,
      row.lost,
      row.tied,
      `${winRate(row).toFixed(1)}%`,
      row.points,
    ]);
  }
  yield rule;
}
