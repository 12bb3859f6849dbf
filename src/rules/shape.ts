/** One description of an event's data gives both its type and the check that an audit applies to it. */
export type Check<T> = (value: unknown) => value is T;
export type Shape = Record<string, Check<unknown>>;

type Checked<C> = C extends Check<infer T> ? T : never;
type OptionalField<S> = { [F in keyof S]: undefined extends Checked<S[F]> ? F : never }[keyof S];
export type Fitting<S> = { [F in Exclude<keyof S, OptionalField<S>>]: Checked<S[F]> } & {
  [F in OptionalField<S>]?: Checked<S[F]>;
};

/** The union of `{ type, data }` for a table of shapes. */
export type EventOf<Shapes> = { [T in keyof Shapes]: { type: T; data: Fitting<Shapes[T]> } }[keyof Shapes];

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The first field of `value` that is missing, unknown or wrong. */
export function misfit(shape: Shape, value: Record<string, unknown>): string | undefined {
  for (const field in shape) if (!shape[field]?.(value[field])) return field;
  for (const field in value) if (!Object.hasOwn(shape, field)) return field;
  return undefined;
}

export const fitting =
  <S extends Shape>(shape: S): Check<Fitting<S>> =>
  (value): value is Fitting<S> =>
    isObject(value) && misfit(shape, value) === undefined;

export const matching =
  (pattern: RegExp): Check<string> =>
  (value): value is string =>
    typeof value === 'string' && pattern.test(value);

export const whole =
  (min = 0, max: number = Number.MAX_SAFE_INTEGER): Check<number> =>
  (value): value is number =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;

export const oneOf =
  <const T>(choices: readonly T[]): Check<T> =>
  (value): value is T =>
    choices.includes(value as T);

export const listOf =
  <T>(check: Check<T>): Check<T[]> =>
  (value): value is T[] =>
    Array.isArray(value) && value.every(check);

export const optional =
  <T>(check: Check<T>): Check<T | undefined> =>
  (value): value is T | undefined =>
    value === undefined || check(value);

export const UUID_PATTERN = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/;

export const flag = oneOf([true, false]);
export const uuid = matching(UUID_PATTERN);
export const hex32 = matching(/^[0-9a-f]{64}$/);
