import { inLaterColumn, toInertCell, toTextCell } from './spreadsheet-cell.js';

const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

interface Link {
  holder: string;
  url: string;
  group?: string;
  externalId?: string;
}

export function linkLine({ holder, url, group = '', externalId = '' }: Link): string {
  const later = [url, group, externalId].map((text) => inLaterColumn(toInertCell(text)));
  return `${[toTextCell(holder), ...later].map(quoted).join()}\r\n`;
}

/** The byte-order mark makes Excel read it as UTF-8. */
export const LINKS_HEADING = `\uFEFF${linkLine({ holder: 'name', url: 'link', group: 'group', externalId: 'id' })}`;

export function linksCsv(links: Link[]): string {
  return LINKS_HEADING + links.map(linkLine).join('');
}
