import type { FactoryProvider } from '@nestjs/common';
import { getRepositoryToken } from '@nestjs/typeorm';
import { QueryResult, type QueryRunner } from 'typeorm';
import type { Database } from './database.js';
import type { EntityClass } from './table.js';

/**
 * What `@InjectRepository` gives, for every entity of the store. A repository is for plain reads outside a transaction.
 * Its statements go through `database`, so they wait their turn and fail as any other does.
 */
export function repositoriesOf(database: Database, entities: readonly EntityClass[]): FactoryProvider[] {
  return entities.map((entity) => ({
    provide: getRepositoryToken(entity),
    useFactory: () => readingRunner(database).manager.getRepository(entity),
  }));
}

function readingRunner(database: Database): QueryRunner {
  const runner = database.dataSource.createQueryRunner();
  runner.query = (async (text: string, values?: unknown[], isStructured?: boolean) => {
    const rows = await database.query(text, values);
    return isStructured ? Object.assign(new QueryResult(), { raw: rows, records: rows }) : rows;
  }) as QueryRunner['query'];
  // Each statement borrows a connection of its own, so a transaction would be left open on one.
  runner.startTransaction = () => Promise.reject(new Error('A repository only reads. Write with a command.'));
  return runner;
}
