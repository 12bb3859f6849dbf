import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, validateSync } from 'class-validator';
import { type FieldError, invalidField, Refusal } from '../rules/refusal.js';
import { isObject } from '../rules/fields.js';
import { TIDIED_FIELDS } from './fields.js';

type Dto = new () => object;

const MOST_ERRORS = 20;
const fieldsOfDto = new Map<Dto, string[]>();

function fieldsOf(dto: Dto): string[] {
  let fields = fieldsOfDto.get(dto);
  if (!fields) {
    const rules = getMetadataStorage().getTargetValidationMetadatas(dto, '', false, false);
    fieldsOfDto.set(dto, (fields = [...new Set(rules.map(({ propertyName }) => propertyName))]));
  }
  return fields;
}

// class-transformer drops fields such as `constructor` in silence, so unknown ones are found before it runs.
function unknownFields(given: object, known: readonly string[]): FieldError[] {
  return Object.keys(given)
    .filter((field) => !known.includes(field))
    .map((field) => {
      const advice =
        known.length > 0 ? `The fields here are ${known.join(', ')}` : 'This route takes none here';
      return { field, message: `${JSON.stringify(field.slice(0, 60))} is not a field. ${advice}.` };
    });
}

function refuseIfAny(errors: FieldError[]): void {
  if (errors.length === 0) return;
  const shown = errors.slice(0, MOST_ERRORS);
  throw new Refusal('invalid-request', shown.map(({ message }) => message).join(' '), shown);
}

/** A missing body counts as an empty one. */
function fieldsGiven(given: unknown = {}): object {
  if (!isObject(given)) throw invalidField('body', 'The body must be a JSON object.');
  return given;
}

export function refuseAnyField(given: unknown): void {
  refuseIfAny(unknownFields(fieldsGiven(given), []));
}

/** Most bids and moves have nothing to tidy, and are spared class-transformer's work. */
function instanceOf(dto: Dto, given: object): object {
  const needsTidying = Object.keys(given).some((field) => TIDIED_FIELDS.has(field));
  return needsTidying ? plainToInstance(dto, given) : Object.assign(new dto(), given);
}

export class DtoPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (!metatype || (type !== 'body' && type !== 'query')) return value;
    const given = fieldsGiven(value);
    refuseIfAny(unknownFields(given, fieldsOf(metatype as Dto)));
    const dto = instanceOf(metatype as Dto, given);
    refuseIfAny(
      validateSync(dto).map(({ property, constraints = {} }) => ({
        field: property,
        message: Object.values(constraints).join(' '),
      })),
    );
    return dto;
  }
}
