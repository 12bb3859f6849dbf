import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ValidateBy } from 'class-validator';
import { LIMITS, SLUG_PATTERN } from '../rules/limits.js';
import { nameFault, noteFault, tidyName } from '../rules/names.js';
import { fits } from '../formats/check.js';
import { flag, matching, uuid, whole } from '../rules/fields.js';

/** Each decorator here gives a DTO's field both its check and its entry in the OpenAPI document. */
export interface About {
  description: string;
  example?: unknown;
  optional?: boolean;
  /** It comes in a query string, as text. */
  inQuery?: boolean;
}

interface FieldRule {
  schema: object;
  /** What is wrong, worded to follow the field's name. */
  fault: (value: unknown) => string | undefined;
  tidy?: (text: string) => unknown;
}

/** The fields that some DTO tidies. */
export const TIDIED_FIELDS = new Set<string | symbol>();

export function Field({ description, example, optional = false }: About, rule: FieldRule): PropertyDecorator {
  const { schema, tidy } = rule;
  const fault = (value: unknown): string | undefined => {
    if (value === undefined) return optional ? undefined : 'is required';
    return rule.fault(value);
  };
  const markTidied: PropertyDecorator = (_dto, field) => void TIDIED_FIELDS.add(field);
  return applyDecorators(
    ApiProperty({ description, example, required: !optional, ...schema }),
    ValidateBy({
      name: 'field',
      validator: {
        validate: (value) => fault(value) === undefined,
        defaultMessage: (given) => `${given?.property ?? ''} ${fault(given?.value) ?? ''}.`,
      },
    }),
    ...(tidy
      ? [
          markTidied,
          Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? tidy(value) : value)),
        ]
      : []),
  );
}

const fitting =
  (shape: Parameters<typeof fits>[0]) =>
  (value: unknown): boolean =>
    fits(shape, value);

export function unless(check: (value: unknown) => boolean, fault: string): FieldRule['fault'] {
  return (value) => (check(value) ? undefined : fault);
}

export function WholeNumber(min: number, max: number, about: About): PropertyDecorator {
  const range = `${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  return Field(about, {
    schema: { type: 'integer', minimum: min, maximum: max },
    fault: unless(fitting(whole(min, max)), `must be a whole number from ${range}`),
    tidy: about.inQuery ? (text) => (/^-?\d{1,16}$/.test(text) ? Number(text) : text) : undefined,
  });
}

const FLAG_WORDS = new Map([
  ['true', true],
  ['1', true],
  ['', true],
  ['false', false],
  ['0', false],
]);

export function Flag(about: About): PropertyDecorator {
  return Field(about, {
    schema: { type: 'boolean' },
    fault: unless(fitting(flag), 'must be true or false'),
    tidy: about.inQuery ? (text) => FLAG_WORDS.get(text) ?? text : undefined,
  });
}

export function OneOf(choices: readonly string[], about: About): PropertyDecorator {
  return Field(about, {
    schema: { type: 'string', enum: choices },
    fault: unless((value) => choices.includes(value as string), `must be one of ${choices.join(', ')}`),
  });
}

export function Pattern(pattern: RegExp, meaning: string, about: About): PropertyDecorator {
  return Field(about, {
    schema: { type: 'string', pattern: pattern.source },
    fault: unless(fitting(matching(pattern)), `must be ${meaning}`),
  });
}

export function Slug(about: About): PropertyDecorator {
  return Pattern(SLUG_PATTERN, '1 to 64 of a-z, 0-9 and -', about);
}

export function Id(about: About): PropertyDecorator {
  return Field(about, {
    schema: { type: 'string', format: 'uuid' },
    fault: unless(fitting(uuid), 'must be a UUID'),
    tidy: (text) => text.toLowerCase(),
  });
}

function textFault(faultOf: (text: string) => string | undefined): FieldRule['fault'] {
  return (value) => (typeof value === 'string' ? faultOf(value) : 'must be a string');
}

export function Text(minLength: number, maxLength: number, about: About): PropertyDecorator {
  const fits = (text: string): boolean => text.length >= minLength && text.length <= maxLength;
  return Field(about, {
    schema: { type: 'string', minLength, maxLength },
    fault: textFault((text) =>
      fits(text) ? undefined : `must have ${minLength} to ${maxLength} characters`,
    ),
  });
}

export function Name(about: About): PropertyDecorator {
  const schema = { type: 'string', minLength: 1, maxLength: LIMITS.nameCharacters };
  return Field(about, { schema, fault: textFault(nameFault), tidy: tidyName });
}

/** The beginning of a name. A blank one is no filter at all. */
export function NamePrefix(about: About): PropertyDecorator {
  const schema = { type: 'string', maxLength: LIMITS.nameCharacters };
  return Field(about, { schema, fault: textFault(nameFault), tidy: (text) => tidyName(text) || undefined });
}

export function Note(about: About): PropertyDecorator {
  const schema = { type: 'string', minLength: 1, maxLength: LIMITS.noteCharacters };
  return Field(about, { schema, fault: textFault(noteFault), tidy: (text) => text.trim() });
}

/** A body may give a position as a number. */
export function At(): PropertyDecorator {
  const description = 'A position, an instant, a date (the end of that day in UTC) or `snapshot:LABEL`.';
  return Field(
    { description, optional: true },
    {
      schema: { oneOf: [{ type: 'string' }, { type: 'integer', minimum: 0 }] },
      fault: unless(
        (value) => typeof value === 'string' || (Number.isSafeInteger(value) && Number(value) >= 0),
        'must be a position, an instant, a date or snapshot:LABEL',
      ),
    },
  );
}
