import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { packedRowsSql, packedValueSql, packRows } from '../../src/database/packed-rows.js';
import { useService } from '../support/service.js';

const service = useService();

const COLUMNS = Object.entries({
  first: 'text',
  count: 'bigint',
  flag: 'boolean',
  bytes: 'bytea',
  ids: 'uuid[]',
  data: 'json',
  last: 'text',
}).map(([field, type]) => ({ field, type }));

const awkward = fc.string({ unit: fc.constantFrom(...'\x1d\x1e\x1f012,"\'\\{}\n é😀') });

it('gets any rows to the database as they are, separators and escapes included', async () => {
  const row = fc.record({
    first: fc.option(awkward),
    count: fc.option(fc.maxSafeInteger()),
    flag: fc.boolean(),
    bytes: fc.stringMatching(/^([0-9a-f]{2}){0,4}$/),
    ids: fc.option(fc.array(fc.uuid())),
    data: fc.record({ text: awkward }),
    last: fc.option(awkward),
  });
  const values = COLUMNS.map((column, at) => `${packedValueSql(column, at)} AS ${column.field}`);
  const survives = async (rows) => {
    const text = `SELECT ${values.join()} FROM ${packedRowsSql('$1')}`;
    expect(await service.sql(text, [packRows(rows, COLUMNS)])).toEqual(rows);
  };
  await fc.assert(fc.asyncProperty(fc.array(row), survives), { seed: 1, numRuns: 200 });
});
