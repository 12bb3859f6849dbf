// A score board as people read it, the same from the service and from `verify`.
import type { BoardTerms } from '../domain/scores/records.js';
import { fromUnits } from '../domain/scores/values.js';
import type { Sheet, SheetRow } from './sheet.js';

type Look = Pick<BoardTerms, 'decimals' | 'show'>;

const GROUPED = new Intl.NumberFormat('en');

/** With all its decimals. A time is in seconds: 61.532 is 1:01.532, and 3600 is 1:00:00. */
export function scoreText(value: number, { decimals, show }: Look): string {
  const [whole = '', fraction] = Math.abs(value).toFixed(decimals).split('.');
  const digits = show === 'time' ? clockText(Number(whole)) : GROUPED.format(Number(whole));
  return `${value < 0 ? '-' : ''}${digits}${fraction === undefined ? '' : `.${fraction}`}`;
}

function clockText(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = [...(hours > 0 ? [hours] : []), minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index === 0 ? 1 : 2, '0')).join(':');
}

export function measureOf({ show }: Look): string {
  return show === 'time' ? 'Time' : 'Score';
}

/** The rows' values are in units. */
export function scoreSheet(
  { league, position, period }: { league: string; position: number; period?: string },
  terms: BoardTerms,
  rows: readonly (Omit<SheetRow, 'figures'> & Record<'rank' | 'value' | 'subscore' | 'count', number>)[],
): Sheet {
  return {
    about: { league, position, board: terms.board, period },
    columns: { rank: 'Rank', value: measureOf(terms), subscore: 'Subscore', count: 'Runs' },
    wordings: { value: (value) => scoreText(value, terms) },
    rows: rows.map(({ id, name, externalId, group, rank, value, subscore, count }) => ({
      id,
      name,
      externalId,
      group,
      figures: [rank, fromUnits(value, terms.decimals), subscore, count],
    })),
  };
}
