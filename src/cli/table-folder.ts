import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { TABLE_NAMES, type TableFormat, type TableName } from '../formats/tables/names.js';
import { reasonOf } from './failure.js';
import { OWNER_ONLY, writeChecked } from './files.js';
import { showProgress } from './terminal.js';

/** No file replaces an older one until all are whole, so a failure leaves no tables of two positions. */
export async function saveTables(
  folder: string,
  format: TableFormat,
  textOf: (name: TableName) => AsyncIterable<string>,
): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`Cannot make the folder ${folder}: ${reasonOf(cause)}.`, { cause });
  });
  const save = async ([name, ...others]: readonly TableName[]): Promise<void> => {
    if (name === undefined) return;
    showProgress(`Writing ${name}…`);
    await writeChecked(
      join(folder, `${name}.${format}`),
      async (write) => {
        for await (const chunk of textOf(name)) await write(chunk);
      },
      () => save(others),
      OWNER_ONLY,
    );
  };
  await save(TABLE_NAMES);
}
