import { KindGuard, type TSchema } from '@sinclair/typebox';
import { fits } from '../formats/check.js';
import { openApiOf } from './event-schemas.js';
import { type About, Field, Flag, unless, WholeNumber } from './fields.js';

/** A DTO's field whose shape the rules give. Any but a flag or a number is refused in the schema's `description`. */
export function SchemaField(shape: TSchema, about: About): PropertyDecorator {
  if (KindGuard.IsBoolean(shape)) return Flag(about);
  if (KindGuard.IsInteger(shape))
    return WholeNumber(shape.minimum ?? 0, shape.maximum ?? Number.MAX_SAFE_INTEGER, about);
  const fault = unless(
    (value) => fits(shape, value),
    `must be ${shape.description ?? 'as /docs describes it'}`,
  );
  return Field(about, { schema: openApiOf(shape), fault });
}
