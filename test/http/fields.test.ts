import 'reflect-metadata';
import { expect, it } from '@jest/globals';
import { At, Field, Flag, Id, Name, OneOf, Text, unless, WholeNumber } from '../../src/http/fields.js';
import { DtoPipe } from '../../src/http/validation.js';

const optional = { description: '', optional: true };
const isEmpty = (value) => Object.keys(value).length === 0;

class SampleDto {
  @OneOf(['a', 'b'], { description: '' }) kind;
  @WholeNumber(1, 1_000, { ...optional, inQuery: true }) count = 5;
  @Flag(optional) flag;
  @Id(optional) id;
  @Text(1, 3, optional) word;
  @Name(optional) name;
  @At() at;
  @Field(optional, { schema: {}, fault: unless(isEmpty, 'must be empty') }) inner;
}

const read = async (body) => new DtoPipe().transform(body, { type: 'body', metatype: SampleDto });
const COUNT = 'count must be a whole number from 1 to 1,000.';

it('tidies what it is given, and takes an id of any version', async () => {
  const id = 'ABCDEF00-0000-F000-0000-000000000001';
  const tidy = { kind: 'a', count: 7, id: id.toLowerCase(), name: 'Ada King', at: 3 };
  expect(await read({ ...tidy, count: '7', id, name: ' Ada  King ' })).toMatchObject(tidy);
  expect(await read({ kind: 'b', at: 'today' })).toMatchObject({ count: 5, at: 'today' });
});

it.each([
  ['kind', undefined, 'kind is required.'],
  ['kind', null, 'kind must be one of a, b.'],
  ['count', null, COUNT],
  ['count', 0.5, COUNT],
  ['count', 1_001, COUNT],
  ['flag', 'true', 'flag must be true or false.'],
  ['id', 'ada', 'id must be a UUID.'],
  ['word', 7, 'word must be a string.'],
  ['word', '😀😀', 'word must have 1 to 3 characters, and no NUL.'],
  ['name', ['Ada'], 'name must be a string.'],
  ['at', -1, 'at must be a position, an instant, a date or snapshot:LABEL.'],
  ['inner', { toString: 1 }, 'inner must be empty.'],
  ['inner', { prototype: 1 }, 'inner must be empty.'],
  ['valueOf', 1, expect.stringMatching(/^"valueOf" is not a field. The fields here are kind, count, /)],
])('refuses %s as %j, in one message', async (field, value, message) => {
  await expect(read({ kind: 'a', [field]: value })).rejects.toMatchObject({
    code: 'invalid-request',
    errors: [{ field, message }],
  });
});
