import { toTextCell } from './spreadsheet-cell.js';

const cell = (text: string): string => `"${toTextCell(text).replaceAll('"', '""')}"`;

/** The byte-order mark makes Excel read it as UTF-8. */
export function linksCsv(links: { holder: string; url: string }[]): string {
  const rows = [['name', 'link'], ...links.map(({ holder, url }) => [holder, url])];
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
