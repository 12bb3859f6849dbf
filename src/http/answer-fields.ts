import type { Type } from '@nestjs/common';
import { ApiProperty, getSchemaPath } from '@nestjs/swagger';

export type Schema = Record<string, unknown>;

/** An example, which shows its type too; a DTO class; a list of one shape; or a schema. */
export type Shape = string | number | boolean | Type | [Shape] | Schema;

/** The classes that some schema refers to. */
export const MODELS = new Set<Type>();

export function schemaOf(shape: Shape): Schema {
  if (Array.isArray(shape)) return { type: 'array', items: schemaOf(shape[0]) };
  if (typeof shape === 'object') return shape;
  if (typeof shape !== 'function')
    return { type: Number.isInteger(shape) ? 'integer' : typeof shape, example: shape };
  MODELS.add(shape);
  return { $ref: getSchemaPath(shape) };
}

/** A field of an answer. */
export function Shown(shape: Shape, description?: string, required = true): PropertyDecorator {
  const schema = typeof shape === 'function' ? { type: shape } : schemaOf(shape);
  // In an object's schema, `required` lists its own fields.
  const presence = 'properties' in schema ? { selfRequired: required } : { required };
  return ApiProperty({ ...schema, ...(description && { description }), ...presence });
}

/** A field that an answer may leave out. */
export const Maybe = (shape: Shape, description?: string): PropertyDecorator =>
  Shown(shape, description, false);

export const choice = (values: readonly string[], example = values[0]): Schema => ({
  type: 'string',
  enum: values,
  example,
});
export const nullable = (shape: Shape): Schema => ({ ...schemaOf(shape), nullable: true });
export const mapOf = (shape: Shape): Schema => ({
  type: 'object',
  additionalProperties: schemaOf(shape),
  example: {},
});
export const allOf = (...shapes: Shape[]): Schema => ({ allOf: shapes.map(schemaOf) });
export const oneOf = (...shapes: Shape[]): Schema => ({ oneOf: shapes.map(schemaOf) });
export const anyOf = (...shapes: Shape[]): Schema => ({ anyOf: shapes.map(schemaOf) });

/** The generated client takes its own type of this name, which says more than a schema can. */
export const typed = (title: string, shape: Shape): Schema => ({ ...schemaOf(shape), title });

export function objectOf(fields: Record<string, Shape>): Schema {
  const properties = Object.fromEntries(
    Object.entries(fields).map(([name, shape]) => [name, schemaOf(shape)]),
  );
  return { type: 'object', required: Object.keys(fields), properties };
}

export const ID = { ...schemaOf('0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60'), format: 'uuid' };
export const INSTANT = { ...schemaOf('2026-12-25T10:00:00.000Z'), format: 'date-time' };
export const HASH = '630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd';
export const TREE_NODE = 'Yw3NKWbEM2aRElRIu7JbT/QSpJxzLbLIq8G4WBvXEN0=';
export const JSON_OBJECT = typed('JsonObject', { type: 'object', example: { column: 3 } });
export const KIND = {
  ...typed('GameKind', 'code-break'),
  description: 'One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.',
};
export const SIGNED_NOTE = {
  ...schemaOf('playledger/main/8643c0b30c99b9ef\n12\n…'),
  description: "A signed note: the origin, the tree's size and its root.",
};
export const VKEY = {
  ...schemaOf('playledger/main/8643c0b30c99b9ef+1a2b3c4d+AY…'),
  description: "The public half of the league's key, as a vkey.",
};
