import { everyItem, type Playledger } from '../../client/index.js';
import { checkBackup, type CheckedLeague, findingsOf } from '../../replay/backup-check.js';
import type { GameSet } from '../../rules/game-set.js';
import { connected } from '../connection.js';
import { UsageError } from '../failure.js';
import { copyHistory, STANDARD_STREAM, type Write, writeChecked } from '../files.js';
import { gamesOf } from '../games.js';
import { checkStoreExists, isStoreHeld, loadServer } from '../store.js';
import { type GlobalFlags, leaguesOf, type Target, targetOf } from '../target.js';
import { note, progressOf, say, showProgress } from '../terminal.js';
import { listed, receiptText } from '../wording.js';

const OWNER_ONLY = 0o600;

async function everySlug(client: Playledger): Promise<string[]> {
  const slugs = [];
  for await (const { slug } of everyItem((paging) => client.leagues(paging))) slugs.push(slug);
  return slugs;
}

function fromService(target: Target, leagues: string[] | undefined, write: Write): Promise<void> {
  return connected(target, async ({ client, me }) => {
    if (me?.role !== 'admin') {
      throw new Error('A backup holds secrets, so it takes the admin key. Give it with PLAYLEDGER_KEY.');
    }
    const slugs = await everySlug(client);
    const missing = leagues?.find((slug) => !slugs.includes(slug));
    if (missing)
      throw new Error(`This store has no league ${missing}. Name one with --league, or use --all.`);
    for (const slug of leagues ?? slugs) {
      showProgress(`Backing up ${slug}…`);
      await copyHistory(await client.backup(slug), write);
    }
  });
}

async function fromStore(target: Target, league: string[] | undefined, write: Write): Promise<void> {
  const onProgress = progressOf('Backing up');
  const { backUp, settings, games } = await loadServer(target);
  await backUp(settings, { league, write, games, onProgress });
}

/** Makes the checks of a restore. A file of which nothing can be restored must not replace an older one. */
async function check(path: string, games: GameSet): Promise<CheckedLeague[]> {
  const checked = await checkBackup(path, { games, onProgress: progressOf('Checking') });
  if (typeof checked === 'string') throw new Error(`No backup was made. ${checked}`);
  for (const line of checked.flatMap(findingsOf)) note(line);
  if (checked.some(({ state }) => state !== 'damaged')) return checked;
  throw new Error('No backup was made, because it could not be restored. Run playledger audit.');
}

function slugsOf(checked: CheckedLeague[], wanted: CheckedLeague['state']): string[] {
  return checked.filter(({ state }) => state === wanted).map(({ section }) => section.header.league);
}

export async function run(flags: GlobalFlags & { output: string; all?: boolean }): Promise<void> {
  if (flags.all && flags.league !== undefined) throw new UsageError('Give --all or --league, not both.');
  const target = targetOf(flags);
  const leagues = flags.all ? undefined : (leaguesOf(flags) ?? [target.league ?? 'main']);
  const games = await gamesOf(flags);
  await checkStoreExists(target);

  const source = target.url !== undefined || (await isStoreHeld(target)) ? fromService : fromStore;
  const produce = (write: Write): Promise<void> => source(target, leagues, write);
  const checked = await writeChecked(flags.output, produce, (path) => check(path, games), OWNER_ONLY);

  const tell = flags.output === STANDARD_STREAM ? note : say;
  for (const { section, state } of checked) {
    const { league, head } = section.header;
    if (state !== 'damaged') tell(`Backed up ${league} at ${receiptText(head)}`);
  }
  const [flawed, damaged] = [slugsOf(checked, 'against-the-rules'), slugsOf(checked, 'damaged')];
  if (flawed.length > 0) note(`Warning: restore will need --accept-problems for ${listed(flawed)}.`);
  if (damaged.length > 0) {
    throw new Error(
      `The backup was written, but ${listed(damaged)} cannot be restored from it. ` +
        'restore takes the other leagues with --league.',
    );
  }
}
