import type { ImportOptions, ImportResult } from '../../client/index.js';
import { DEFAULT_SETTINGS } from '../../rules/settings.js';
import { connected, ensureLeague, findLeague } from '../connection.js';
import { readPlayerBytes } from '../files.js';
import { missingStore } from '../store.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, say, showProgress } from '../terminal.js';
import { counted, receiptText, withFlags } from '../wording.js';

const PREVIEW_PLAYERS = 10;

/** What an import into a new league would do. Neither a dry run nor a bad file may leave a league behind. */
async function rehearse(bytes: Uint8Array, columns?: string): Promise<ImportResult> {
  const { readPlayerFile } = await import('../../formats/player-file/index.js');
  const { players, warnings } = await readPlayerFile(bytes, { columns });
  const preview = players
    .slice(0, PREVIEW_PLAYERS)
    .map((player) => ({ ...player, points: player.points ?? DEFAULT_SETTINGS.startingPoints }));
  return { imported: players.length, skipped: 0, warnings, preview };
}

function tell(verb: string, slug: string, { imported, skipped, warnings, preview = [] }: ImportResult): void {
  for (const { line, message } of warnings) note(`Warning: line ${line}: ${withFlags(message)}`);
  const leftOut = skipped > 0 ? `, leaving out ${skipped.toLocaleString('en')} already there` : '';
  say(`${verb} ${counted(imported, 'player')} into ${slug}${leftOut}.`);

  const shown = preview.slice(0, PREVIEW_PLAYERS);
  for (const { line, name, played, won, lost, tied, points } of shown) {
    say(
      `  Line ${line}: ${name}: played ${played}, won ${won}, lost ${lost}, tied ${tied}, points ${points}`,
    );
  }
  if (shown.length > 0 && imported > shown.length) {
    say(`  and ${(imported - shown.length).toLocaleString('en')} more`);
  }
}

export async function run(flags: GlobalFlags & ImportOptions & { file: string }): Promise<void> {
  const { dryRun, columns, skipExisting } = flags;
  const target = targetOf(flags);
  const bytes = await readPlayerBytes(flags.file);

  let rehearsal = (await missingStore(target)) ? await rehearse(bytes, columns) : undefined;
  if (dryRun && rehearsal) {
    tell('Would import', target.league ?? 'main', rehearsal);
    return;
  }

  await connected(target, async (connection) => {
    const { league } = connection;
    if (!(await findLeague(connection))) {
      rehearsal ??= await rehearse(bytes, columns);
      if (dryRun) {
        tell('Would import', league.slug, rehearsal);
        return;
      }
      await ensureLeague(connection);
    }
    showProgress('Importing…');
    const result = await league.importPlayers(bytes, { dryRun, columns, skipExisting });
    tell(dryRun ? 'Would import' : 'Imported', league.slug, result);
    if (!dryRun) say(`Receipt: ${receiptText(result.receipt)}`);
  });
}
