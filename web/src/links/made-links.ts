// The service shows a link's secret once, so the players' links that a tab has made are kept in its sessionStorage.
// They outlast a reload, and go with the tab or with the key that made them. Names are not stored: they can be erased.
import { recall, remember, rememberedNames } from '../data/memory.js';
import { fingerprintOf, session } from '../data/session.js';
import { Store, useStore } from '../data/store.js';
import { counted } from '../ui/words.js';

export interface MadeLink {
  slug: string;
  keyId: string;
  playerId?: string;
  /** Of the event that issued its key. */
  position: number;
  url: string;
  /** A player's name when the link was made, or the role of any other key. A reload forgets it. */
  holder?: string;
  /** It was printed, downloaded or shown by itself. */
  saved?: boolean;
}

const PREFIX = 'link:';
const prefixOfKey = (): string => `${PREFIX}${fingerprintOf(session.value.key ?? '')}:`;

function store(link: MadeLink): void {
  remember(prefixOfKey() + link.keyId, JSON.stringify({ ...link, holder: undefined }), 'sessionStorage');
}

/** Deletes those of any other key. */
function recallOwn(): MadeLink[] {
  const own = prefixOfKey();
  return rememberedNames(PREFIX, 'sessionStorage').flatMap((name) => {
    if (name.startsWith(own)) return JSON.parse(recall(name, 'sessionStorage') ?? '[]') as MadeLink;
    remember(name, undefined, 'sessionStorage');
    return [];
  });
}

export const madeLinks = new Store(recallOwn());
session.watch(() => madeLinks.set(recallOwn()));

export function keepLink(link: MadeLink): void {
  store(link);
  madeLinks.set([...madeLinks.value, link]);
}

export function markSaved(links: MadeLink[]): void {
  const keyIds = new Set(links.map(({ keyId }) => keyId));
  madeLinks.set(madeLinks.value.map((link) => (keyIds.has(link.keyId) ? { ...link, saved: true } : link)));
  for (const link of madeLinks.value) if (keyIds.has(link.keyId)) store(link);
}

export function forgetLinks(keyIds: Set<string>): void {
  const gone = madeLinks.value.filter(({ keyId }) => keyIds.has(keyId));
  for (const { keyId } of gone) remember(prefixOfKey() + keyId, undefined, 'sessionStorage');
  if (gone.length > 0) madeLinks.set(madeLinks.value.filter(({ keyId }) => !keyIds.has(keyId)));
}

/** What giving up this tab's key would lose, if anything. */
export function useUnsavedWarning(): string | undefined {
  const { length } = useStore(madeLinks).filter(({ saved }) => !saved);
  if (length === 0) return undefined;
  return `This tab holds ${counted(length, 'new sign-in link')} that you have not printed or saved. They would be lost.`;
}

addEventListener('beforeunload', (event) => {
  if (madeLinks.value.some(({ saved }) => !saved)) event.preventDefault();
});
