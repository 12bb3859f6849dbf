import {
  type TInteger,
  type TLiteral,
  type TNull,
  type TObject,
  type TProperties,
  type TSchema,
  type TString,
  type TUnion,
  Type,
} from '@sinclair/typebox';

// The parts that schemas of events and records are made of. Each is JSON Schema, and gives a type too.

export const UUID_PATTERN = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/;

export function matching(pattern: RegExp): TString {
  return Type.String({ pattern: pattern.source });
}

export function whole(minimum = 0, maximum: number = Number.MAX_SAFE_INTEGER): TInteger {
  return Type.Integer({ minimum, maximum });
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): TUnion<TLiteral<Choice>[]> {
  return Type.Union<TLiteral<Choice>[]>(choices.map((choice) => Type.Literal(choice)));
}

/** An object with these fields and no others. */
export function exactly<Fields extends TProperties>(fields: Fields): TObject<Fields> {
  return Type.Object(fields, { additionalProperties: false });
}

export function orNull<Shape extends TSchema>(shape: Shape, description: string): TUnion<[Shape, TNull]> {
  return Type.Union([shape, Type.Null()], { description: `null, or ${description}` });
}

export const flag = Type.Boolean();
export const uuid = matching(UUID_PATTERN);
export const instant = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
export const hex32 = matching(/^[0-9a-f]{64}$/);

/** What a game chooses for itself: a move, its terms, or what chance added. */
export type JsonObject = Record<string, unknown>;
export const jsonObject = Type.Unsafe<JsonObject>(Type.Object({}, { additionalProperties: true }));

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Equal as JSON, in which a field that is `undefined` is not there. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  return Array.isArray(a) === Array.isArray(b) && differingField(a, b) === undefined;
}

export function differingField(a: object, b: object): string | undefined {
  const [ours, theirs] = [a, b] as [JsonObject, JsonObject];
  for (const field in ours) if (!isSameJson(ours[field], theirs[field])) return field;
  for (const field in theirs) if (!Object.hasOwn(ours, field) && theirs[field] !== undefined) return field;
  return undefined;
}
