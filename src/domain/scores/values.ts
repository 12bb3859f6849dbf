// Requests and answers have decimal values. Everything between has whole units.
import { LIMITS } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import { counted } from '../wording.js';
import type { BoardTerms } from './records.js';

type Scale = Pick<BoardTerms, 'board' | 'decimals'>;

/** With at most 15 digits, this is the number that JSON writes with exactly those digits. */
export function fromUnits(units: number, decimals = 0): number {
  return units / 10 ** decimals;
}

export function checkDigits(units: number, { board }: Pick<Scale, 'board'>, what: string): void {
  if (Math.abs(units) <= LIMITS.scoreUnits) return;
  throw new Refusal('limit-exceeded', `${what} on ${board} may have at most 15 digits, decimals included.`);
}

export function toUnits(value: number, scale: Scale, field: string): number {
  const { board, decimals } = scale;
  // Adding 0 turns -0 into 0.
  const units = Math.round(value * 10 ** decimals) + 0;
  checkDigits(units, scale, 'A value');
  if (fromUnits(units, decimals) === value) return units;
  throw invalidField(
    field,
    `${board} takes ${counted(decimals, 'decimal')}, and ${value} has more. Round it first.`,
  );
}
