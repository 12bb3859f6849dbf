import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Table } from '../../src/database/table.js';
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
});
const table = new Table({
  tableName: 'samples',
  columns: COLUMNS.map(([name, type]) => ({ databaseName: name, propertyName: name, type })),
});

const awkward = fc.string({ unit: fc.constantFrom(...'\x1d\x1e\x1f012,"\'\\{}\n é😀') });

it('gets any rows to the database as they are, escapes included', async () => {
  const row = fc.record({
    first: fc.option(awkward),
    count: fc.option(fc.maxSafeInteger()),
    flag: fc.boolean(),
    bytes: fc.stringMatching(/^([0-9a-f]{2}){0,4}$/),
    ids: fc.option(fc.array(fc.uuid())),
    data: fc.option(fc.record({ text: fc.oneof(awkward, fc.constantFrom('\0', '\ud800')) })),
    last: fc.option(awkward),
  });
  await service.sql(`CREATE TABLE samples (${COLUMNS.map((column) => column.join(' ')).join()})`);
  const insert = `${table.insertSql('$1', '(SELECT) guard', 'fail')} RETURNING ${table.fields}`;
  const survives = async (rows) => expect(await service.sql(insert, [table.pack(rows)])).toEqual(rows);
  await fc.assert(fc.asyncProperty(fc.array(row), survives), { seed: 1, numRuns: 200 });
});
