import { isRefusal, type League, type LeagueClient, type Me, Playledger } from '../client/index.js';
import { checkStoreExists, StoreAccess } from './store.js';
import { type GlobalFlags, setting, type Target, targetOf } from './target.js';
import { note } from './terminal.js';

export interface Connection {
  client: Playledger;
  /** Left out for a caller with no key. */
  me?: Me;
  league: LeagueClient;
}

/** About three seconds: a --url that has never answered is more often mistyped than restarting. */
const WRONG_URL_RETRIES = 5;

async function clientOf({ url, key }: Target, store: StoreAccess): Promise<Playledger> {
  if (url !== undefined) return new Playledger({ url, key, firstRetries: WRONG_URL_RETRIES });
  // The process that has the store open may end first. Then another takes its place, or this one does.
  const relocate = async (): Promise<{ url: string; key: string }> => {
    const place = await store.locate();
    return { url: place.url, key: key ?? place.key };
  };
  return new Playledger({ ...(await relocate()), relocate });
}

/** With no league named, a key that belongs to one league means that league. */
export async function connected(
  target: Target,
  work: (connection: Connection) => Promise<void>,
  usualLeague = 'main',
): Promise<void> {
  const store = new StoreAccess(target);
  try {
    const client = await clientOf(target, store);
    const me = target.url !== undefined && target.key === undefined ? undefined : await client.me();
    const league = client.league(target.league ?? me?.league ?? usualLeague);
    await work({ client, me, league }).catch((cause: unknown) => {
      if (!isRefusal(cause, 'league-not-found')) throw cause;
      throw new Error(`There is no league ${league.slug}. Name another with --league.`, { cause });
    });
  } finally {
    await store.close();
  }
}

/** Connects a command that has no business making a store. */
export async function reading(
  flags: GlobalFlags,
  work: (league: LeagueClient, connection: Connection) => Promise<void>,
): Promise<void> {
  const target = targetOf(flags);
  await checkStoreExists(target);
  await connected(target, (connection) => work(connection.league, connection));
}

export function mayOrganise({ me }: Connection): boolean {
  return me?.role === 'admin' || me?.role === 'organiser';
}

/** The league, or nothing if it is missing and the caller may create it. */
export async function findLeague({ league, me }: Connection): Promise<League | undefined> {
  try {
    return await league.get();
  } catch (error) {
    if (me?.role === 'admin' && isRefusal(error, 'league-not-found')) return undefined;
    throw error;
  }
}

/** Says whether this call made the league; another command may have been quicker. */
export async function createLeague(client: Playledger, slug: string): Promise<boolean> {
  try {
    await client.createLeague({ slug });
    return true;
  } catch (error) {
    if (isRefusal(error, 'league-exists')) return false;
    throw error;
  }
}

export async function ensureLeague(connection: Connection, { quietly = false } = {}): Promise<League> {
  const { client, league } = connection;
  const found = await findLeague(connection);
  if (found) return found;
  if ((await createLeague(client, league.slug)) && !quietly) note(`Created the league ${league.slug}.`);
  return league.get();
}

const LOOPBACK = /\/\/(127\.|localhost\b|\[::1\])/;

export function warnIfLocal(address: string): void {
  if (LOOPBACK.test(address))
    note('This address works only on this computer. For others, set PLAYLEDGER_PUBLIC_URL, or give --url.');
}

/** Where players reach the page: the first known address that works beyond this machine, or else the service's own. */
export function pageAddress(flags: GlobalFlags, { me }: Connection): string {
  const { url } = targetOf(flags);
  const variable = setting('PLAYLEDGER_PUBLIC_URL');
  const known = flags.url === undefined ? [variable, me?.publicUrl, url] : [me?.publicUrl, url, variable];
  const reachable = known.find((address) => address !== undefined && !LOOPBACK.test(address));
  return (reachable ?? url ?? me?.publicUrl ?? '').replace(/\/+$/, '');
}
