import type { Static, TSchema } from '@sinclair/typebox';
import { type TypeCheck, TypeCompiler } from '@sinclair/typebox/compiler';

const compiled = new WeakMap<TSchema, TypeCheck<TSchema>>();

function checkOf(schema: TSchema): TypeCheck<TSchema> {
  let check = compiled.get(schema);
  if (!check) compiled.set(schema, (check = TypeCompiler.Compile(schema)));
  return check;
}

export function fits<Schema extends TSchema>(schema: Schema, value: unknown): value is Static<Schema> {
  return checkOf(schema).Check(value);
}

/** The first field of `value` that is missing, unknown or wrong. */
export function misfit(schema: TSchema, value: unknown): string | undefined {
  if (fits(schema, value)) return undefined;
  return checkOf(schema).Errors(value).First()?.path.split('/')[1] ?? '';
}
