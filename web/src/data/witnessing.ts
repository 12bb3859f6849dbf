// Every browser is a witness. It keeps each league's key and newest checkpoint, and has later ones proven to go on from it.
import { type Breach, type LeagueClient, witness, type Witnessed } from '../../../src/client/index.js';
import { recall, remember } from './memory.js';
import { Store } from './store.js';

/** Two small reads a minute from each page cost a full hall little. The spread keeps pages from asking at once. */
const PAUSE_MS = { least: 45_000, spread: 30_000 };

interface Kept extends Witnessed {
  /** That of the latest receipt, until it has been proven too. */
  received?: string;
}

export const breach = new Store<(Breach & { slug: string }) | undefined>(undefined);

const nameOf = (slug: string): string => `witness:${slug}`;
const keep = (slug: string, kept: Kept | undefined): void =>
  remember(nameOf(slug), kept && JSON.stringify(kept));

export function keptOf(slug: string): Kept | undefined {
  return (JSON.parse(recall(nameOf(slug)) ?? 'null') as Kept | undefined) ?? undefined;
}

export function noteReceipt(checkpoint: string): void {
  const slug = checkpoint.split('/')[1] ?? '';
  const kept = keptOf(slug);
  if (kept && breach.value?.slug !== slug) keep(slug, { ...kept, received: checkpoint });
}

async function check(league: LeagueClient): Promise<void> {
  const { slug } = league;
  const kept = keptOf(slug);
  const notes = [kept?.checkpoint, kept?.received].filter((note) => note !== undefined);
  const seen = await witness(league, (kept ?? (await league.get())).verifierKey, notes);
  if ('problem' in seen) {
    breach.set({ slug, ...seen });
    return;
  }
  const { received } = keptOf(slug) ?? {};
  keep(slug, { ...seen, received: received === kept?.received ? undefined : received });
}

/** A check that gets no answer proves nothing, and the next makes up for it. */
export function witnessNow(league: LeagueClient): void {
  check(league).catch(() => undefined);
}

let waiting: { slug: string; timer: ReturnType<typeof setTimeout> } | undefined;

/** The league has moved on. */
export function witnessSoon(league: LeagueClient): void {
  if (waiting?.slug === league.slug) return;
  clearTimeout(waiting?.timer);
  const later = (): void => {
    waiting = undefined;
    witnessNow(league);
  };
  waiting = { slug: league.slug, timer: setTimeout(later, PAUSE_MS.least + Math.random() * PAUSE_MS.spread) };
}

/** Forgets what was kept, and starts again from the league as it is. */
export function trustAnew(league: LeagueClient): void {
  keep(league.slug, undefined);
  breach.set(undefined);
  witnessNow(league);
}
