// What the OpenAPI schemas of answers are made of.

export interface Schema {
  example?: unknown;
  [keyword: string]: unknown;
}

export const text = (example: string, description?: string): Schema => ({
  type: 'string',
  example,
  description,
});
export const integer = (example: number, description?: string): Schema => ({
  type: 'integer',
  example,
  description,
});
export const flag = (example: boolean): Schema => ({ type: 'boolean', example });
export const choice = (values: readonly string[], example = values[0]): Schema => ({
  type: 'string',
  enum: values,
  example,
});
export const list = (items: Schema): Schema => ({ type: 'array', items, example: [items.example] });
export const nullable = (schema: Schema): Schema => ({ ...schema, nullable: true });
export const textMap = (description: string): Schema => ({
  type: 'object',
  additionalProperties: { type: 'string' },
  description,
  example: {},
});

export type Fields = Record<string, Schema>;

export function object(required: Fields, optional: Fields = {}): Schema {
  const example = Object.fromEntries(Object.entries(required).map(([name, field]) => [name, field.example]));
  const names = Object.keys(required);
  return { type: 'object', required: names, properties: { ...required, ...optional }, example };
}

export const id = { ...text('0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60'), format: 'uuid' };
export const instant = { ...text('2026-12-25T10:00:00.000Z'), format: 'date-time' };
export const kind = text(
  'code-break',
  'One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.',
);
export const json = (description: string): Schema => ({
  type: 'object',
  description,
  example: { column: 3 },
});
export const decimal = (example: number): Schema => ({ type: 'number', example });
