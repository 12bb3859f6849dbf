import stringWidth from 'string-width';
import { type NamedTally, winRate } from '../domain/players/standing.js';

const NAME_WIDTH = 30;

interface NumberColumn {
  heading: string;
  width: number;
}

// Common letters are far quicker to count than to segment. Latin, Greek and Cyrillic take one cell;
// kana, ideographs and Hangul syllables take two.
const NARROW = /^[ -~\u00c0-\u024f\u0388-\u0481\u048a-\u052f\u1e00-\u1eff]*$/;
const WIDE = /[\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]/g;

function displayWidth(text: string): number {
  if (NARROW.test(text)) return text.length;
  const spread = text.replace(WIDE, '..');
  return NARROW.test(spread) ? spread.length : stringWidth(text);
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

/**
 * The table, a line at a time. It is 61 characters wide unless a column's content needs more.
 * While it measures the names it gives empty strings, so that a large board never holds up its caller for long.
 */
export function* tableLines(rows: readonly NamedTally[]): Generator<string> {
  let nameWidth = NAME_WIDTH;
  for (const { name } of rows) {
    // No character is wider than two cells.
    if (name.length * 2 <= nameWidth) continue;
    nameWidth = Math.max(nameWidth, displayWidth(name));
    yield '';
  }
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
