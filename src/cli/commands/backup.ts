import { everyItem, type Playledger } from '../../client/index.js';
import type { GameSet } from '../../domain/games/game-set.js';
import { checkBackup, type CheckedLeague, findingsOf } from '../../verifier/backup-check.js';
import { parsePath } from '../arguments.js';
import { connected } from '../connection.js';
import { UsageError } from '../failure.js';
import { copyHistory, OWNER_ONLY, STANDARD_STREAM, type Write, writeChecked } from '../files.js';
import { gamesOf } from '../games.js';
import { checkNothingIsLost } from '../older-backup.js';
import { checkStoreExists, isStoreHeld, loadServer } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { leaguesOf, type Target, targetOf } from '../target.js';
import { note, progressOf, say, showProgress } from '../terminal.js';
import { listed, receiptText } from '../wording.js';

export const command = new Subcommand('backup')
  .description('save every league, or each --league, secrets included')
  .examples(
    'backup --output leagues.backup',
    'backup --league year-9 --league year-10 --output school.backup',
  )
  .requiredOption('-o, --output <file>', 'the file to write; only its owner may read it', parsePath)
  .option('--all', 'every league (the default)');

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
    if (missing) throw new Error(`This store has no league ${missing}. Leave out --league to save them all.`);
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
async function check(path: string, output: string, games: GameSet): Promise<CheckedLeague[]> {
  const checked = await checkBackup(path, { games, onProgress: progressOf('Checking') });
  if (typeof checked === 'string') throw new Error(`No backup was made. ${checked}`);
  for (const line of checked.flatMap(findingsOf)) note(line);
  const restorable = checked.filter(({ state }) => state !== 'damaged').map(({ section }) => section.header);
  if (restorable.length === 0)
    throw new Error('No backup was made, because it could not be restored. Run playledger audit.');
  if (output !== STANDARD_STREAM) await checkNothingIsLost(output, restorable);
  return checked;
}

function slugsOf(checked: CheckedLeague[], wanted: CheckedLeague['state']): string[] {
  return checked.filter(({ state }) => state === wanted).map(({ section }) => section.header.league);
}

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  if (flags.all && flags.league !== undefined) throw new UsageError('Give --all or --league, not both.');
  const target = targetOf(flags);
  const leagues = leaguesOf(flags);
  const games = await gamesOf(flags);
  await checkStoreExists(target);

  const source = target.url !== undefined || (await isStoreHeld(target)) ? fromService : fromStore;
  const produce = (write: Write): Promise<void> => source(target, leagues, write);
  const checked = await writeChecked(
    flags.output,
    produce,
    (path) => check(path, flags.output, games),
    OWNER_ONLY,
  );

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
