import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import {
  IsBoolean,
  IsDefined,
  IsIn,
  IsInt,
  IsOptional,
  IsString,
  IsUUID,
  Matches,
  Max,
  Min,
  ValidateBy,
  type ValidationOptions,
} from 'class-validator';
import { instant, uuid } from '../domain/fields.js';
import { LIMITS, SLUG_PATTERN } from '../domain/limits.js';
import { externalIdFault, nameFault, noteFault, tidyName } from '../domain/players/names.js';
import { instantOf } from '../formats/at.js';
import { fits } from '../formats/check.js';

/** Each decorator here gives a DTO's field both its checks and its entry in the OpenAPI document. */
export interface About {
  description: string;
  example?: unknown;
  optional?: boolean;
  /** `null` clears it. */
  nullable?: boolean;
  /** It comes in a query string, as text. */
  inQuery?: boolean;
}

/** What is wrong, worded to follow the field's name. */
type Fault<Value = unknown> = (value: Value) => string | undefined;
type Tidy = (text: string) => unknown;

function saying(fault: string): ValidationOptions {
  return { message: `$property ${fault}.` };
}

/** The first check that fails gives the message. The pipe skips a field that is left out, but not a null. */
function described(about: About, schema: object, ...checks: PropertyDecorator[]): PropertyDecorator {
  const { description, example, optional = false, nullable } = about;
  const required = IsDefined({ ...saying('is required'), validateIf: (_dto, value) => value !== null });
  return applyDecorators(
    ApiProperty({ description, example, required: !optional, nullable, ...schema }),
    ...(nullable ? [IsOptional()] : []),
    ...(optional ? checks : [required, ...checks]),
  );
}

function Tidied(tidy: Tidy): PropertyDecorator {
  return Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? tidy(value) : value));
}

function ReadInQuery({ inQuery }: About, read: Tidy): PropertyDecorator {
  return inQuery ? Tidied(read) : applyDecorators();
}

/** class-transformer's copy of an object lacks members such as `toString`, which the check must see. */
function AsSent(tidy?: Tidy): PropertyDecorator {
  return Transform(({ obj, key }) => {
    const sent = (obj as Record<string, unknown>)[key];
    return tidy && typeof sent === 'string' ? tidy(sent) : sent;
  });
}

function Faultless<Value>(fault: Fault<Value>): PropertyDecorator {
  return ValidateBy(
    { name: 'faultless', validator: { validate: (value: Value) => fault(value) === undefined } },
    { message: ({ property, value }) => `${property} ${fault(value as Value) ?? ''}.` },
  );
}

/** For a field that no stock decorator describes. */
export function Field(about: About, rule: { schema: object; fault: Fault; tidy?: Tidy }): PropertyDecorator {
  const { schema, fault, tidy } = rule;
  return described(about, schema, AsSent(tidy), Faultless(fault));
}

export function unless(check: (value: unknown) => boolean, fault: string): Fault {
  return (value) => (check(value) ? undefined : fault);
}

function IsWhole(min: number, max: number, options: ValidationOptions): PropertyDecorator {
  return applyDecorators(IsInt(options), Min(min, options), Max(max, options));
}

export function WholeNumber(min: number, max: number, about: About): PropertyDecorator {
  const range = `${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  return described(
    about,
    { type: 'integer', minimum: min, maximum: max },
    ReadInQuery(about, (text) => (/^-?\d{1,16}$/.test(text) ? Number(text) : text)),
    IsWhole(min, max, saying(`must be a whole number from ${range}`)),
  );
}

const FLAG_WORDS = new Map([
  ['true', true],
  ['1', true],
  ['', true],
  ['false', false],
  ['0', false],
]);

export function Flag(about: About): PropertyDecorator {
  return described(
    about,
    { type: 'boolean' },
    ReadInQuery(about, (text) => FLAG_WORDS.get(text) ?? text),
    IsBoolean(saying('must be true or false')),
  );
}

export function OneOf(choices: readonly string[], about: About): PropertyDecorator {
  const check = IsIn(choices, saying(`must be one of ${choices.join(', ')}`));
  return described(about, { type: 'string', enum: choices }, check);
}

export function Pattern(pattern: RegExp, meaning: string, about: About): PropertyDecorator {
  const check = Matches(pattern, saying(`must be ${meaning}`));
  return described(about, { type: 'string', pattern: pattern.source }, check);
}

export function Slug(about: About): PropertyDecorator {
  return Pattern(SLUG_PATTERN, '1 to 64 of a-z, 0-9 and -', about);
}

export function Id(about: About): PropertyDecorator {
  return described(
    about,
    { type: 'string', format: 'uuid' },
    Tidied((text) => text.toLowerCase()),
    IsUUID('loose', saying('must be a UUID')),
  );
}

function AnyText(about: About, lengths: object, ...checks: PropertyDecorator[]): PropertyDecorator {
  return described(about, { type: 'string', ...lengths }, IsString(saying('must be a string')), ...checks);
}

export function Text(minLength: number, maxLength: number, about: About): PropertyDecorator {
  // `Length` counts a surrogate pair once and a variation selector not at all, so it lets longer texts in.
  const fitting = new RegExp(`^[^\\0]{${minLength},${maxLength}}$`);
  const check = Matches(fitting, saying(`must have ${minLength} to ${maxLength} characters, and no NUL`));
  return AnyText(about, { minLength, maxLength }, check);
}

export function Name(about: About): PropertyDecorator {
  const lengths = { minLength: 1, maxLength: LIMITS.nameCharacters };
  return AnyText(about, lengths, Tidied(tidyName), Faultless(nameFault));
}

/** The beginning of a name. A blank one is no filter at all. */
export function NamePrefix(about: About): PropertyDecorator {
  const tidied = Tidied((text) => tidyName(text) || undefined);
  return AnyText(about, { maxLength: LIMITS.nameCharacters }, tidied, Faultless(nameFault));
}

export function Note(about: About): PropertyDecorator {
  const tidied = Tidied((text) => text.trim());
  return AnyText(about, { minLength: 1, maxLength: LIMITS.noteCharacters }, tidied, Faultless(noteFault));
}

export function ExternalId(about: About): PropertyDecorator {
  const lengths = { minLength: 1, maxLength: LIMITS.externalIdCharacters };
  return AnyText(
    about,
    lengths,
    Tidied((text) => text.trim()),
    Faultless(externalIdFault),
  );
}

/** In any offset. It becomes UTC with three decimals, as in the log. */
export function Instant(about: About): PropertyDecorator {
  const inUtc = (text: string): string => (/T/i.test(text) && new Date(instantOf(text)).toJSON()) || '';
  const fault = unless(
    (value) => fits(instant, value),
    'must be an instant with its offset, such as 2026-12-25T10:00:00Z',
  );
  return Field(about, { schema: { type: 'string', format: 'date-time' }, tidy: inUtc, fault });
}

export function PlayerIds(most: number, about: About): PropertyDecorator {
  const areIds = (ids: unknown): boolean =>
    Array.isArray(ids) && ids.length <= most && ids.every((id) => fits(uuid, id));
  const field = Field(
    { ...about, description: `${about.description} ${OR_EXTERNAL}` },
    {
      schema: { type: 'array', items: { type: 'string' }, maxItems: most },
      fault: unless(areIds, `must be a list of at most ${most} UUIDs, in small letters, or ext: ids`),
    },
  );
  return applyDecorators(NamesPlayers(), field);
}

const PLAYER_FIELDS = 'playledger:player-fields';
const OR_EXTERNAL = '`ext:` and an external id will do for an id.';

/** The fields of a DTO in which an `ext:` id is replaced by its player's id, before the field is checked. */
export function playerFieldsOf(dto: object): string[] {
  return (Reflect.getMetadata(PLAYER_FIELDS, dto) as string[] | undefined) ?? [];
}

/** Marks a field that holds a player's id, a list of them (in a query, with commas between), or objects with `playerIds`. */
export function NamesPlayers(): PropertyDecorator {
  return ({ constructor: dto }, field) => {
    Reflect.defineMetadata(PLAYER_FIELDS, [...playerFieldsOf(dto), field], dto);
  };
}

export function PlayerId(about: About): PropertyDecorator {
  return described(
    { ...about, description: `${about.description} ${OR_EXTERNAL}` },
    { type: 'string' },
    NamesPlayers(),
    Tidied((text) => text.toLowerCase()),
    IsUUID('loose', saying('must be a UUID, or ext: and an external id')),
  );
}

/** As `PlayerId`, but an `ext:` id stays as it is, for a handler that submits through `ExternalPlayers`. */
export function PlayerIdAsSent(about: About): PropertyDecorator {
  const isId = (id: unknown): boolean => fits(uuid, id) || externalIdIn(id) !== undefined;
  return Field(
    { ...about, description: `${about.description} ${OR_EXTERNAL}` },
    {
      schema: { type: 'string' },
      tidy: (text) => (externalIdIn(text) === undefined ? text.toLowerCase() : text),
      fault: unless(
        isId,
        `must be a UUID, or ext: and an external id of up to ${LIMITS.externalIdCharacters} characters`,
      ),
    },
  );
}

/** The external id in `ext:u1`, if the value is of that form. */
export function externalIdIn(value: unknown): string | undefined {
  if (typeof value !== 'string' || !value.startsWith('ext:')) return undefined;
  const externalId = value.slice('ext:'.length).trim();
  return externalIdFault(externalId) === undefined ? externalId : undefined;
}

export function Private(): PropertyDecorator {
  const description =
    'Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note.';
  return Flag({ description, optional: true });
}

/** A field of an answer, which programs post back as they got it. */
export function Echoed(): PropertyDecorator {
  return Pattern(/^[ -~]{0,500}$/, 'as the service gave it', {
    description: 'Ignored, so that an answer can be sent back as it came.',
    optional: true,
  });
}

/** A body may give a position as a number. */
export function At(lead = ''): PropertyDecorator {
  const description = `${lead}A position, an instant, a date (the end of that day in the league's zone) or \`snapshot:LABEL\`.`;
  return described(
    { description, optional: true },
    { oneOf: [{ type: 'string' }, { type: 'integer', minimum: 0 }] },
    IsWhole(0, Number.MAX_SAFE_INTEGER, {
      ...saying('must be a position, an instant, a date or snapshot:LABEL'),
      validateIf: (_dto, value) => typeof value !== 'string',
    }),
  );
}

export const From = (): PropertyDecorator => At('Only what came after this. ');
export const To = (): PropertyDecorator => At('Only what came up to this. ');
