import type { TableFormat, TableName } from '../../formats/tables/names.js';
import { type LeagueCalls, segment } from './calls.js';
import type { Between } from './history.js';

/** The history as flat tables. */
export class TablesClient {
  constructor(private readonly calls: LeagueCalls) {}

  /** CSV by default. Give its header `Ledger-Position` as the `to` of other tables, and they will agree with it. */
  download(name: TableName, query?: Between & { format?: TableFormat }): Promise<Response> {
    return this.calls.download(`/tables/${segment(name)}`, query);
  }
}
