import type { Paging } from './transport.js';
import type { Page } from './types.js';

/** Every item of a list, fetched a page at a time: `everyItem((paging) => league.players(paging))`. */
export async function* everyItem<T>(fetchPage: (paging: Paging) => Promise<Page<T>>): AsyncGenerator<T> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage({ limit: 1000, cursor });
    yield* page.items;
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
}
