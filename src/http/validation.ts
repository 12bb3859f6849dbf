import { type ArgumentMetadata, ValidationPipe } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { isObject, validateSync, type ValidationError, type ValidatorOptions } from 'class-validator';
import { type FieldError, invalidField, Refusal } from '../rules/refusal.js';
import { type Dto, DtoRules } from './dto-rules.js';

const MOST_ERRORS = 20;

// `forbidNonWhitelisted` would miss fields such as `toString`, which class-transformer drops in silence.
function unknownFields(given: object, known: readonly string[]): FieldError[] {
  return Object.keys(given)
    .filter((field) => !known.includes(field))
    .map((field) => {
      const advice =
        known.length > 0 ? `The fields here are ${known.join(', ')}` : 'This route takes none here';
      return { field, message: `${JSON.stringify(field.slice(0, 60))} is not a field. ${advice}.` };
    });
}

function refusalOf(errors: FieldError[]): Refusal {
  const shown = errors.slice(0, MOST_ERRORS);
  return new Refusal('invalid-request', shown.map(({ message }) => message).join(' '), shown);
}

/** A missing body counts as an empty one. */
function checkFields(given: unknown = {}, known: readonly string[]): void {
  if (!isObject(given)) throw invalidField('body', 'The body must be a JSON object.');
  const errors = unknownFields(given, known);
  if (errors.length > 0) throw refusalOf(errors);
}

export function refuseAnyField(given: unknown): void {
  checkFields(given, []);
}

function fieldErrorOf({ property, constraints = {} }: ValidationError): FieldError {
  return { field: property, message: Object.values(constraints).join(' ') };
}

export class DtoPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      skipUndefinedProperties: true,
      stopAtFirstError: true,
      exceptionFactory: (errors) => refusalOf(errors.map(fieldErrorOf)),
    });
  }

  override transform(value: unknown, argument: ArgumentMetadata): Promise<unknown> {
    if (!this.toValidate(argument)) return Promise.resolve(value);
    const dto = argument.metatype as Dto;
    const rules = DtoRules.of(dto);
    checkFields(value, rules.fields);
    const instance = plainToInstance(dto, value ?? {});
    // The stock pipe takes a seventh of the time of a move, so it is left to judge the rest and word the refusals.
    return rules.surelyAccept(instance) ? Promise.resolve(instance) : super.transform(value, argument);
  }

  /** No check here waits for anything. */
  protected override validate(dto: object, options?: ValidatorOptions): ValidationError[] {
    return validateSync(dto, options);
  }

  /** It would drop a member called `prototype` in silence. `bodies.ts` refuses the harmful ones. */
  protected override stripProtoKeys(): void {}
}
