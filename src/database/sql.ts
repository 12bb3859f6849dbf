export interface QueryOptions {
  /** Keep the plan, where the connection allows it. For statements that run thousands of times. */
  prepared?: boolean;
}

/** The pool or one transaction. Inside a transaction never use the pool: the embedded one has one connection. */
export interface Sql {
  query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]>;
}

/** The one row of a statement that always gives one. */
export async function oneRow<Row>(rows: Promise<Row[]>): Promise<Row> {
  const [row] = await rows;
  if (row === undefined) throw new Error('A statement that always gives a row gave none.');
  return row;
}

/**
 * `unnest` of array parameters, for a prepared statement. A planner that sees how short they are finds its kept plan
 * too dear, and plans anew at every call.
 */
export function unnested(...arrays: string[]): string {
  return `unnest(${arrays.map((array) => `(SELECT ${array})`).join(', ')})`;
}

/** Numbers a statement's parameters as it is put together. */
export class Parameters {
  constructor(readonly values: unknown[] = []) {}

  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}
