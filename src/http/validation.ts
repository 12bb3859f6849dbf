import { type ArgumentMetadata, type Type, ValidationPipe } from '@nestjs/common';
import { classToPlain, plainToInstance } from 'class-transformer';
import { getMetadataStorage, isObject, validateSync, type ValidationError } from 'class-validator';
import { type FieldError, invalidField, Refusal } from '../domain/refusal.js';

const MOST_ERRORS = 20;

// `forbidNonWhitelisted` would miss fields such as `toString`, which class-transformer drops in silence.
function unknownFields(given: object, known: readonly string[]): FieldError[] {
  return Object.keys(given)
    .filter((field) => !known.includes(field))
    .map((field) => {
      const advice =
        known.length > 0
          ? `The fields here are ${[...new Set(known)].join(', ')}`
          : 'This route takes none here';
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

/**
 * class-validator gathers a DTO's checks anew for every request, from every class that it knows, which takes 3% of a
 * move's time. They never change, and no check here has a group, so they are gathered once.
 */
function gatherChecksOnce(): void {
  const storage = getMetadataStorage();
  const gather = storage.getTargetValidationMetadatas.bind(storage);
  const gathered = new Map<object, ReturnType<typeof gather>>();
  storage.getTargetValidationMetadatas = (dto, ...options) => {
    let checks = gathered.get(dto);
    if (!checks) gathered.set(dto, (checks = gather(dto, ...options)));
    return checks;
  };
}

gatherChecksOnce();

function fieldsOf(dto: Type): string[] {
  return getMetadataStorage()
    .getTargetValidationMetadatas(dto, '', false, false)
    .map(({ propertyName }) => propertyName);
}

export class DtoPipe extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      skipUndefinedProperties: true,
      stopAtFirstError: true,
      validationError: { target: false },
      // No check here waits for anything, and neither package need be awaited for each request.
      validatorPackage: { validate: validateSync },
      transformerPackage: { plainToInstance, classToPlain },
      exceptionFactory: (errors) => refusalOf(errors.map(fieldErrorOf)),
    });
  }

  override transform(value: unknown, argument: ArgumentMetadata): Promise<unknown> {
    if (!this.toValidate(argument)) return Promise.resolve(value);
    checkFields(value, fieldsOf(argument.metatype as Type));
    return super.transform(value ?? {}, argument);
  }

  /** Neither JSON nor a query has an array with gaps. */
  protected override closeArrayGaps(): void {}

  /** It would drop a member called `prototype` in silence. `bodies.ts` refuses the harmful ones. */
  protected override stripProtoKeys(): void {}
}
