import type { TSchema } from '@sinclair/typebox';
import { shapesOf } from '../domain/events.js';
import { isObject } from '../domain/fields.js';
import { EVENT_TYPES } from '../domain/rulebook.js';

/** OpenAPI 3.0 has `enum` where JSON Schema has `const`. */
export function openApiOf(shape: TSchema): object {
  return JSON.parse(JSON.stringify(shape), (_name, part: unknown) => {
    if (!isObject(part)) return part;
    if ('const' in part) return { type: part.type, enum: [part.const] };
    const choices = part.anyOf as { type?: string; enum?: unknown[] }[] | undefined;
    if (choices?.[1]?.type === 'null') return { ...choices[0], nullable: true };
    if (!choices?.every((choice) => choice.type === 'string' && choice.enum)) return part;
    return { type: 'string', enum: choices.flatMap((choice) => choice.enum ?? []) };
  }) as object;
}

/** For each type of event, the `data` of each of its versions. */
export function eventDataSchemas(): Record<string, object> {
  return Object.fromEntries(
    EVENT_TYPES.map((type) => {
      const versions = shapesOf(type).map((shape, index) => ({
        type: 'object',
        required: ['type', 'version', 'data'],
        properties: {
          type: { type: 'string', enum: [type] },
          version: { type: 'integer', enum: [index + 1] },
          data: openApiOf(shape),
        },
      }));
      return [type, versions.length === 1 ? (versions[0] ?? {}) : { oneOf: versions }];
    }),
  );
}
