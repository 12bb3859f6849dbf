// Every browser is a witness. It keeps each league's key, and every checkpoint that it is given until a later one is
// proven to go on from it. Each is stored under a name of its own, so no answer and no other tab can replace it.
import {
  type Breach,
  isRefusal,
  type LeagueClient,
  type Receipt,
  witness,
  type Witnessed,
} from '../../../src/client/index.js';
import { isTransient } from '../../../src/client/transport.js';
import { longestFirst } from '../../../src/client/witness.js';
import { recall, remember, rememberedNames } from './memory.js';
import { fingerprintOf } from './session.js';
import { Store, useStore } from './store.js';

/** A check takes two small reads, and one for each receipt since the last. The spread keeps pages from asking at once. */
const PAUSE_MS = { least: 45_000, spread: 30_000 };
/** Each takes a read, and one that is lost makes the check begin again. */
const RECEIPTS_IN_A_CHECK = 25;

interface Kept extends Witnessed {
  /** An unproven receipt's, as earlier releases of the page stored it. */
  received?: string;
}

export const breach = new Store<(Breach & { slug: string }) | undefined>(undefined);

export function useBreach(slug: string): Breach | undefined {
  const found = useStore(breach);
  return found?.slug === slug ? found : undefined;
}

const nameOf = (slug: string): string => `witness:${slug}`;
const receiptsOf = (slug: string): string => `receipt:${slug}:`;
const nameOfReceipt = (slug: string, note: string): string => receiptsOf(slug) + fingerprintOf(note);

export function keptOf(slug: string): Kept | undefined {
  return (JSON.parse(recall(nameOf(slug)) ?? 'null') as Kept | undefined) ?? undefined;
}

function notesIn(kept: Kept | undefined): string[] {
  return [kept?.checkpoint, kept?.received].filter((note) => note !== undefined);
}

export function noteReceipt(checkpoint: string): void {
  const slug = checkpoint.split('/')[1] ?? '';
  if (breach.value?.slug !== slug) remember(nameOfReceipt(slug, checkpoint), checkpoint);
}

/** Another check may have kept a checkpoint meanwhile. That is not among the proven, so it stays as a receipt. */
function keepInPlaceOf(proven: string[], slug: string, seen: Witnessed): void {
  for (const note of notesIn(keptOf(slug)))
    if (note !== seen.checkpoint && !proven.includes(note)) remember(nameOfReceipt(slug, note), note);
  remember(nameOf(slug), JSON.stringify(seen));
  for (const note of proven) remember(nameOfReceipt(slug, note), undefined);
}

async function check(league: LeagueClient): Promise<void> {
  const { slug } = league;
  const receipts = longestFirst(rememberedNames(receiptsOf(slug)).flatMap((name) => recall(name) ?? []));
  do {
    const kept = keptOf(slug);
    const notes = [...notesIn(kept), ...receipts.splice(0, RECEIPTS_IN_A_CHECK)];
    const seen = await witness(league, (kept ?? (await league.get())).verifierKey, notes);
    if ('problem' in seen) {
      breach.set({ slug, ...seen });
      return;
    }
    keepInPlaceOf(notes, slug, seen);
  } while (receipts.length > 0);
}

/** What the stream told of since the last check is not signed. Its loss cannot be proven, but it is still told. */
export async function checkStillHolds(league: LeagueClient, { position, hash }: Receipt): Promise<void> {
  const { slug } = league;
  if (!keptOf(slug)) return;
  try {
    await league.events({ after: position, hash, limit: 1 });
  } catch (error) {
    if (!isRefusal(error, 'history-changed')) throw error;
    const message = `This page was shown event ${position}, which the league no longer has. It may have been restored from an old backup.`;
    if (breach.value?.slug !== slug) breach.set({ slug, problem: { code: 'rolled-back', message } });
  }
}

/** A check that gets no answer proves nothing, and the next makes up for it. */
export function witnessNow(league: LeagueClient): void {
  check(league).catch((error: unknown) => {
    if (isTransient(error) && !waiting) witnessSoon(league);
  });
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

/** A later league may take the slug, and must not be held to this one's history. */
export function forgetLeague(slug: string): void {
  for (const name of [nameOf(slug), ...rememberedNames(receiptsOf(slug))]) remember(name, undefined);
}

/** Forgets what was kept, and starts again from the league as it is. */
export function trustAnew(league: LeagueClient): void {
  forgetLeague(league.slug);
  breach.set(undefined);
  witnessNow(league);
}
