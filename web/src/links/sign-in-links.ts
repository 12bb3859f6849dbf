import {
  isRefusal,
  type LeagueClient,
  type Me,
  type NewKey,
  type Playledger,
} from '../../../src/client/index.js';
import { type Intent, settled } from '../data/intents.js';
import { PAGE_URL, session } from '../data/session.js';
import { keepLink, type MadeLink } from './made-links.js';

const KEYS_PATH = /^\/v1\/leagues\/([^/]+)\/keys$/;

/** The keys whose secret reached this page. */
const received = new Set<string>();

export function isLocalOnly(url: string): boolean {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** If the service knows only a local address for itself, the one in this browser is at least as good. */
export function addressForLinks(me: Me | undefined): string {
  return me && !isLocalOnly(me.publicUrl) ? `${me.publicUrl.replace(/\/+$/, '')}/` : PAGE_URL;
}

async function revokeIfInForce(api: LeagueClient, keyId: string): Promise<void> {
  try {
    await api.revokeKey(keyId);
  } catch (error) {
    if (!isRefusal(error, 'key-not-found')) throw error;
  }
}

/** A player's link joins the cards. Any other opens too much to be stored, or printed among them. */
export async function issueLink(
  api: LeagueClient,
  me: Me | undefined,
  holder: string,
  terms: NewKey,
): Promise<MadeLink> {
  const maker = session.value.key;
  for (;;) {
    const { id: keyId, key, playerId, receipt } = await api.issueKey(terms);
    if (key !== undefined) {
      const url = `${addressForLinks(me)}#key=${encodeURIComponent(key)}`;
      const link = { slug: api.slug, keyId, playerId, position: receipt.position, url, holder };
      if (playerId !== undefined && session.value.key === maker && !received.has(keyId)) keepLink(link);
      received.add(keyId);
      return link;
    }
    // The first answer was lost, and the retry's does not repeat the secret. Nobody can use that key.
    await revokeIfInForce(api, keyId);
  }
}

async function revokeLostKey(api: LeagueClient, { json, idempotencyKey }: Intent): Promise<void> {
  // A repeat makes no key, and tells which one was made.
  const { id } = await api.issueKey(json as NewKey, { idempotencyKey });
  if (!received.has(id)) await revokeIfInForce(api, id);
}

/** A key asked for before a reload has nobody waiting for its secret. In force, it would pass for its player's link. */
export function revokeLostKeys(service: Playledger): () => void {
  const revokeNext = (): void => {
    const lost = settled.value.find(
      ({ intent, outcome }) => outcome === 'done' && KEYS_PATH.test(intent.path),
    );
    if (!lost) return;
    const { intent } = lost;
    settled.set(settled.value.filter((other) => other !== lost));
    // It fails only once the visit has ended, and the next visit takes it up again.
    revokeLostKey(service.league(KEYS_PATH.exec(intent.path)?.[1]), intent).catch(() => undefined);
  };
  revokeNext();
  return settled.watch(revokeNext);
}
