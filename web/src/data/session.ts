import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isRefusal } from '../../../src/client/index.js';
import { recall, remember, rememberedNames, storedName } from './memory.js';
import { Store } from './store.js';

export interface Session {
  key?: string;
  /** Why the last key was dropped, if not by choice. */
  endedBecause?: string;
}

export const PAGE_URL = new URL('.', location.href).href;

/** Tells keys apart in storage, without holding them. */
export const fingerprintOf = (key: string): string => bytesToHex(sha256(utf8ToBytes(key))).slice(0, 16);

/** Signing out takes this mark away, which reaches every tab with the key: also one that is asleep or reopened. */
const markOf = (key: string): string => `signed-in:${fingerprintOf(key)}`;

/** The name of something that this browser remembers for a key, in every tab, until that key signs out. */
export const noteOf = (key: string, name: string): string => `for:${fingerprintOf(key)}:${name}`;

const KEPT = 'kept';

/** A player who joined by a code has no other copy of their key, so it outlasts the next one to sign in. */
export function keepKey(key: string): void {
  remember(noteOf(key, KEPT), key);
}

/** This tab's key comes first. */
export function keptKeys(): string[] {
  const kept = rememberedNames('for:').filter((name) => name.endsWith(`:${KEPT}`));
  return [...new Set([session.value.key, ...kept.map((name) => recall(name))].flatMap((key) => key ?? []))];
}

export function forgetKey(key: string): void {
  if (recall('key') === key) remember('key', undefined);
  for (const name of [markOf(key), ...rememberedNames(noteOf(key, ''))]) remember(name, undefined);
}

function hold(key: string | undefined): void {
  remember('key', key, 'sessionStorage');
  if (key !== undefined) remember(markOf(key), 'yes');
}

/** A tab keeps its own key, so an organiser can try a player's link in a second tab. New tabs take the latest. */
function keyAtLoad(): string | undefined {
  const own = recall('key', 'sessionStorage');
  return own !== undefined && recall(markOf(own)) ? own : recall('key');
}

export const session = new Store<Session>({ key: keyAtLoad() });
hold(session.value.key);

/** A key that waits to be checked before it takes the place of this tab's. */
export const offered = new Store(recall('offer', 'sessionStorage'));
offered.watch(() => remember('offer', offered.value, 'sessionStorage'));

/** Anything else could not be sent in a header. */
export function looksLikeKey(text: string): boolean {
  return /^[\x21-\x7e]+$/.test(text);
}

export function signIn(key: string): void {
  hold(key);
  remember('key', key);
  offered.set(undefined);
  if (key !== session.value.key) session.set({ key });
}

/** A link that was cut short still looks like a key, and must not cost anybody theirs. */
export function offerKey(key: string): void {
  const held = session.value.key ?? recall('key') ?? key;
  if (held === key && looksLikeKey(key)) signIn(key);
  else offered.set(key);
}

export function signOut(endedBecause?: string): void {
  const { key } = session.value;
  hold(undefined);
  if (key !== undefined) forgetKey(key);
  session.set({ endedBecause });
}

export function signOutIfRevoked(error: unknown): void {
  if (session.value.key !== undefined && isRefusal(error, 'unauthenticated')) {
    signOut('That key was revoked, or this service does not know it. Ask an organiser for a new link.');
  }
}

addEventListener('storage', ({ key: name, newValue }) => {
  const { key } = session.value;
  if (key !== undefined && name === storedName(markOf(key)) && newValue === null) signOut();
});

// A page that Back takes from the browser's cache has heard no events meanwhile.
addEventListener('pageshow', ({ persisted }) => {
  const { key } = session.value;
  if (persisted && key !== undefined && !recall(markOf(key))) signOut();
});
