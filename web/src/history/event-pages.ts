import type { EventPage, LeagueClient } from '../../../src/client/index.js';
import type { EventFilter } from '../../../src/client/league/history.js';
import type { Params } from '../data/address.js';

const PAGE_ROWS = 25;

/** With the places of the pages on either side, if it has any. */
type TwoWayPage = EventPage & { back?: Params; forward?: Params };

/**
 * A page's place in the address is the position that it goes on `from`, or goes `upTo`. It is read away from there,
 * whichever way it is shown, so any page leads both ways, after a reload too.
 */
export async function readEvents(api: LeagueClient, filter: EventFilter, place: Params): Promise<TwoWayPage> {
  const [from, upTo] = [place.from, place.upTo].map((text) =>
    /^[1-9]\d{0,14}$/.test(text ?? '') ? Number(text) : undefined,
  );
  const order = from ? 'oldest' : upTo ? 'newest' : filter.order;
  const page = await api.events({
    ...filter,
    order,
    after: from && from - 1,
    before: upTo && upTo + 1,
    limit: PAGE_ROWS,
  });
  const last = page.next === null ? undefined : page.items.at(-1)?.position;
  const [onward, behind] =
    order === 'oldest'
      ? [
          last ? { from: String(last + 1) } : undefined,
          from && from > 1 ? { upTo: String(from - 1) } : undefined,
        ]
      : [last ? { upTo: String(last - 1) } : undefined, upTo ? { from: String(upTo + 1) } : undefined];
  return order === filter.order
    ? { ...page, back: behind, forward: onward }
    : { ...page, items: page.items.toReversed(), back: onward, forward: behind };
}
