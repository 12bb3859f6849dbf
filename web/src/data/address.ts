import { offerKey } from './session.js';
import { Store } from './store.js';

/** `#/main/players/ID?page=2` is the league `main`, the screen `players` and the subject `ID`. */
export interface Address {
  slug?: string;
  screen: string;
  subject?: string;
  query: Params;
}

export type Params = Partial<Record<string, string>>;

export const SIGN_IN = '#sign-in';

/** It may be followed by `=CODE`. */
export const JOIN = '#join';

/** Safari throws once a page rewrites its address more than about three times a second. */
const REWRITE_GAP_MS = 400;

function parse(fragment: string): Address {
  if (fragment === SIGN_IN) return { screen: 'sign-in', query: {} };
  if (fragment.startsWith(JOIN))
    return { screen: 'join', query: { code: new URLSearchParams(fragment.slice(1)).get('join') ?? '' } };
  const [path = '', ...rest] = fragment.split('?');
  const [, slug, screen, subject] = path.split('/').map((part) => part || undefined);
  const query = Object.fromEntries(new URLSearchParams(rest.join('?')));
  return { slug, screen: screen ?? 'board', subject, query };
}

export function addressOf(slug: string, path = '', query: Params = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const search = new URLSearchParams(given).toString();
  return `#/${slug}${path && `/${path}`}${search && `?${search}`}`;
}

export function keyInLink(link: string): string | undefined {
  const key = /#key=([^&]*)/.exec(link)?.[1];
  try {
    return key && decodeURIComponent(key);
  } catch {
    return key;
  }
}

function arrive(): Address {
  const key = keyInLink(location.hash);
  if (key !== undefined) {
    history.replaceState(null, '', '#/');
    offerKey(key);
  }
  return parse(location.hash);
}

export const address = new Store(arrive());
let rewriting: ReturnType<typeof setTimeout> | undefined;
let rewrittenMs = 0;

addEventListener('hashchange', () => {
  clearTimeout(rewriting);
  address.set(arrive());
});

export function goTo(fragment: string): void {
  location.hash = fragment;
}

/** A `goTo` for after an answer. It says false and stays if the user has moved on, since answers can be late. */
export function goingOnFromHere(): (fragment: string) => boolean {
  const askedAt = address.value;
  return (fragment) => {
    const isStillHere = address.value === askedAt;
    if (isStillHere) goTo(fragment);
    return isStillHere;
  };
}

/** Changes the address in place, so that a slider or a search box leaves no trail for the Back button. */
export function replaceWith(fragment: string): void {
  clearTimeout(rewriting);
  const rewrite = (): void => {
    rewrittenMs = Date.now();
    history.replaceState(null, '', fragment);
  };
  const waitMs = rewrittenMs + REWRITE_GAP_MS - Date.now();
  if (waitMs > 0) rewriting = setTimeout(rewrite, waitMs);
  else rewrite();
  address.set(parse(fragment));
}
