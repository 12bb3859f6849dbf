import type { Key, LeagueClient, Me } from '../../../src/client/index.js';
import { PAGE_URL } from '../data/session.js';

export interface SignInLink {
  /** A player's name, or the role of any other key. */
  holder: string;
  keyId: string;
  url: string;
}

export function isLocalOnly(url: string): boolean {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** If the service knows only a local address for itself, the one in this browser is at least as good. */
export function addressForLinks(me: Me | undefined): string {
  return me && !isLocalOnly(me.publicUrl) ? `${me.publicUrl.replace(/\/+$/, '')}/` : PAGE_URL;
}

export async function issueLink(
  api: LeagueClient,
  me: Me | undefined,
  holder: string,
  terms: Omit<Key, 'id'>,
): Promise<SignInLink> {
  for (;;) {
    const { id, key } = await api.issueKey(terms);
    if (key !== undefined)
      return { holder, keyId: id, url: `${addressForLinks(me)}#key=${encodeURIComponent(key)}` };
    // The first answer was lost, and the retry's does not repeat the secret. Nobody can use that key.
    await api.revokeKey(id);
  }
}
