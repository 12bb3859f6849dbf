import { invalidField } from '../../../domain/refusal.js';
import type { Head } from '../../../event-store/heads.js';
import { WholeNumber } from '../../../http/fields.js';

export function After(byDefault: string): PropertyDecorator {
  return WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: `It is sent the events after this position: ${byDefault} by default.`,
    optional: true,
    example: 0,
  });
}

export function checkAfter(after: number | undefined, { position }: Head): void {
  if (after !== undefined && after > position)
    throw invalidField('after', `after must not be beyond the head, which is at ${position}.`);
}
