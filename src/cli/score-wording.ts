import type { Board } from '../client/index.js';
import { scoreText } from '../formats/score-sheet.js';

/** A value as its board shows it, with its subscore after a slash, as `score send` takes one. */
export function figureText({ value, subscore }: { value: number; subscore?: number }, board?: Board): string {
  const { decimals, show } = board ?? {};
  // A board may have been made since the boards were listed.
  const text =
    decimals === undefined || show === undefined ? String(value) : scoreText(value, { decimals, show });
  return subscore ? `${text}/${subscore}` : text;
}

export function boardText({ board, period }: { board: string; period?: string }): string {
  return period === undefined ? board : `${board} (${period})`;
}
