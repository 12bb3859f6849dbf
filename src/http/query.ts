import { Query } from '@nestjs/cqrs';

/** The base of a query, which carries these fields to its handler. */
export function queryOf<Result, Fields extends object>(): new (
  fields: Fields,
) => Query<Result> & Readonly<Fields> {
  return class extends Query<Result> {
    constructor(fields: Fields) {
      super();
      Object.assign(this, fields);
    }
  } as never;
}
