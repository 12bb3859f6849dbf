import { toTextCell } from './spreadsheet-cell.js';

const cell = (text: string): string => `"${toTextCell(text).replaceAll('"', '""')}"`;

export function linkLine(holder: string, url: string): string {
  return `${cell(holder)},${cell(url)}\r\n`;
}

/** The byte-order mark makes Excel read it as UTF-8. */
export const LINKS_HEADING = `\uFEFF${linkLine('name', 'link')}`;

export function linksCsv(links: { holder: string; url: string }[]): string {
  return LINKS_HEADING + links.map(({ holder, url }) => linkLine(holder, url)).join('');
}
