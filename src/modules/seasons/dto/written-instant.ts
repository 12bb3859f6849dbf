import { instant } from '../../../domain/fields.js';
import { instantOf } from '../../../formats/at.js';
import { fits } from '../../../formats/check.js';
import { Field, unless } from '../../../http/fields.js';

export function inUtc(written: string): string {
  return new Date(instantOf(written)).toJSON();
}

/** Unlike other instants it is kept as it was written, since a repeat is held to its offset. */
export function WrittenInstant(about: { description: string; example: string }): PropertyDecorator {
  return Field(about, {
    schema: { type: 'string', format: 'date-time' },
    fault: unless(
      (value) => typeof value === 'string' && /T/i.test(value) && fits(instant, inUtc(value)),
      'must be an instant with its offset, such as 2026-12-25T10:00:00Z',
    ),
  });
}
