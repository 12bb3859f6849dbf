import type { Connection } from './connection.js';
import { localTimeouts } from './session.js';
import type { Sql } from './sql.js';

export interface TransactionOptions {
  /** Every statement sees the same committed state. */
  snapshot?: boolean;
  /** No time-outs, for work that grows with the league and holds no live league's head. */
  patient?: boolean;
}

export async function inTransaction<T>(
  connection: Connection,
  work: (sql: Sql) => Promise<T>,
  { snapshot = false, patient = false }: TransactionOptions = {},
): Promise<T> {
  const limits = connection.kind === 'embedded' ? '' : localTimeouts(patient);
  await connection.query(
    `BEGIN ISOLATION LEVEL ${snapshot ? 'REPEATABLE READ' : 'READ COMMITTED'}; ${limits}`,
  );
  connection.patient = patient;
  try {
    const result = await work(connection);
    await connection.query('COMMIT');
    return result;
  } catch (error) {
    await connection.query('ROLLBACK').catch(() => undefined);
    throw error;
  }
}
