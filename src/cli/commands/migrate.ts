import { loadServer } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { storeTargetOf } from '../target.js';
import { say } from '../terminal.js';

export const command = new Subcommand('migrate')
  .description('make the store, or bring it up to this release, without serving it')
  .examples('migrate', 'migrate --data /var/lib/playledger');

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { migrateStore, settings, games } = await loadServer(storeTargetOf(flags, 'migrate'));
  await migrateStore(settings, games);
  say('The store is up to date.');
}
