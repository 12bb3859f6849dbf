import { isRefusal } from '../../../src/client/index.js';
import { recall, remember, storedName } from './memory.js';
import { Store } from './store.js';

export interface Session {
  key?: string;
  /** Why the last key was dropped, if not by choice. */
  endedBecause?: string;
}

export const PAGE_URL = new URL('.', location.href).href;

// A tab keeps its own key, so an organiser can try a player's link in a second tab. New tabs take the latest.
export const session = new Store<Session>({ key: recall('key', 'sessionStorage') ?? recall('key') });
remember('key', session.value.key, 'sessionStorage');

/** Anything else could not be sent in a header. */
export function looksLikeKey(text: string): boolean {
  return /^[\x21-\x7e]+$/.test(text);
}

export function signIn(key: string): void {
  remember('key', key, 'sessionStorage');
  remember('key', key);
  session.set({ key });
}

export function signOut(endedBecause?: string): void {
  remember('key', undefined, 'sessionStorage');
  if (recall('key') === session.value.key) remember('key', undefined);
  session.set({ endedBecause });
}

export function signOutIfRevoked(error: unknown): void {
  if (session.value.key !== undefined && isRefusal(error, 'unauthenticated')) {
    signOut('That key was revoked, or this service does not know it. Ask an organiser for a new link.');
  }
}

// On a shared computer, signing out must reach every tab that holds the key.
addEventListener('storage', ({ key, oldValue, newValue }) => {
  if (key === storedName('key') && newValue === null && oldValue === session.value.key) signOut();
});
