import type { FileOptions, FileTable, ImportOptions, ImportResult } from '../../client/index.js';
import { DEFAULT_SETTINGS } from '../../rules/settings.js';
import { connected, ensureLeague, findLeague } from '../connection.js';
import { reportFailure } from '../failure.js';
import { fileTableLines } from '../file-table.js';
import { readPlayerBytes } from '../files.js';
import { missingStore } from '../store.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, say, showProgress } from '../terminal.js';
import { counted, receiptText, withFlags } from '../wording.js';

const PREVIEW_PLAYERS = 10;

/** What an import into a new league would do. Neither a dry run nor a bad file may leave a league behind. */
async function rehearse(bytes: Uint8Array, options: FileOptions): Promise<ImportResult> {
  const { readPlayerFile } = await import('../../formats/player-file/index.js');
  const { players, warnings, table } = await readPlayerFile(bytes, options);
  const preview = players
    .slice(0, PREVIEW_PLAYERS)
    .map((player) => ({ ...player, points: player.points ?? DEFAULT_SETTINGS.startingPoints }));
  return { imported: players.length, skipped: 0, warnings, preview, table };
}

function tell(verb: string, slug: string, { imported, skipped, warnings, preview = [] }: ImportResult): void {
  for (const { line, message } of warnings) note(`Warning: line ${line}: ${withFlags(message)}`);
  const leftOut = skipped > 0 ? `, leaving out ${skipped.toLocaleString('en')} already there` : '';
  say(`${verb} ${counted(imported, 'player')} into ${slug}${leftOut}.`);

  const shown = preview.slice(0, PREVIEW_PLAYERS);
  for (const { line, name, externalId, group, played, won, lost, tied, points } of shown) {
    const details = `${externalId === undefined ? '' : `id ${externalId}, `}${group === undefined ? '' : `group ${group}, `}`;
    say(
      `  Line ${line}: ${name}: ${details}played ${played}, won ${won}, lost ${lost}, tied ${tied}, points ${points}`,
    );
  }
  if (shown.length > 0 && imported > shown.length) {
    say(`  and ${(imported - shown.length).toLocaleString('en')} more`);
  }
}

type Flags = GlobalFlags & ImportOptions & { file: string };

export async function run(flags: Flags): Promise<void> {
  try {
    await importFile(flags);
  } catch (error) {
    const { code, table, more } = error as { code?: string; table?: FileTable; more?: { table?: FileTable } };
    const found = table ?? more?.table;
    if (code !== 'invalid-file' || !found || found.columns.length < 2) throw error;
    process.exitCode = reportFailure(error);
    for (const line of ['The file was cut into these cells:', ...fileTableLines(found)]) note(line);
  }
}

async function importFile(flags: Flags): Promise<void> {
  const {
    dryRun,
    skipExisting,
    columns,
    nameColumn,
    idColumn,
    groupColumn,
    pointsColumn,
    skipLines,
    sheet,
    encoding,
  } = flags;
  const options = { columns, nameColumn, idColumn, groupColumn, pointsColumn, skipLines, sheet, encoding };
  const target = targetOf(flags);
  const bytes = await readPlayerBytes(flags.file);

  let rehearsal = (await missingStore(target)) ? await rehearse(bytes, options) : undefined;
  if (dryRun && rehearsal) {
    tell('Would import', target.league ?? 'main', rehearsal);
    return;
  }

  await connected(target, async (connection) => {
    const { league } = connection;
    if (!(await findLeague(connection))) {
      rehearsal ??= await rehearse(bytes, options);
      if (dryRun) {
        tell('Would import', league.slug, rehearsal);
        return;
      }
      await ensureLeague(connection);
    }
    showProgress('Importing…');
    const result = await league.importPlayers(bytes, { ...options, dryRun, skipExisting });
    tell(dryRun ? 'Would import' : 'Imported', league.slug, result);
    if (!dryRun) say(`Receipt: ${receiptText(result.receipt)}`);
  });
}
