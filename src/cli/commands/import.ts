import type { FileTable, ImportOptions, ImportResult } from '../../client/index.js';
import { DEFAULT_SETTINGS } from '../../domain/leagues/settings.js';
import { changeText } from '../../formats/roster-change.js';
import { parsePath, repeated } from '../arguments.js';
import { connected, ensureLeague, findLeague } from '../connection.js';
import { reportFailure } from '../failure.js';
import { fileTableLines } from '../file-table.js';
import { readPlayerBytes } from '../files.js';
import { missingStore } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { targetOf } from '../target.js';
import { note, say, showProgress } from '../terminal.js';
import { counted, receiptText, withFlags } from '../wording.js';

export const command = new Subcommand('import')
  .description("add a file's players")
  .examples(
    'import players.txt --dry-run',
    'import roster.xlsx --name-column Ism --name-column Familiya --id-column 3',
    'import this-week.csv --update-existing --dry-run',
    'import class-list.txt --columns none --league year-9',
  )
  .argument('<file>', 'players.txt, CSV, .xlsx, JSON or a class list; - reads standard input', parsePath)
  .option('--dry-run', 'show what would be imported, and store nothing')
  .option('--columns <list>', 'what the numbers are, from played,won,lost,tied,points,skip; or none')
  .option('--name-column <column>', 'a heading, or a number from 1; may be repeated', repeated)
  .option('--id-column <column>', 'the external ids, or none')
  .option('--group-column <column>', 'the groups')
  .option('--points-column <column>', 'the points, or none')
  .option('--skip-lines <lines>', 'lines to leave out, such as 2,3 or 1-8')
  .option('--sheet <sheet>', "a workbook's sheet, by its name or number")
  .option('--encoding <name>', 'the character set, such as windows-1250')
  .option('--skip-existing', 'leave out players whom the league already has')
  .option('--update-existing', "the same, but take the file's groups, and its ids for players who have none");

type Flags = FlagsOf<typeof command>;

const PREVIEW_PLAYERS = 10;

/** What an import into a new league would do. Neither a dry run nor a bad file may leave a league behind. */
async function rehearse(bytes: Uint8Array, options: ImportOptions): Promise<ImportResult> {
  const { readPlayerFile } = await import('../../formats/player-file/index.js');
  const { players, warnings, table } = await readPlayerFile(bytes, options);
  const preview = players
    .slice(0, PREVIEW_PLAYERS)
    .map((player) => ({ ...player, points: player.points ?? DEFAULT_SETTINGS.startingPoints }));
  return { imported: players.length, skipped: 0, warnings, preview, table };
}

function tellList(title: string, count: number, lines: string[]): void {
  if (count > 0) say(`${title}: ${counted(count, 'player')}`);
  for (const line of lines) say(`  ${line}`);
  if (count > lines.length) say(`  and ${(count - lines.length).toLocaleString('en')} more`);
}

function tellChanges({ changes }: ImportResult): void {
  if (!changes) return;
  const changed = changes.changed.map((player) => `Line ${player.line}: ${changeText(player)}`);
  tellList('Different in the file', changes.changedCount, changed);
  tellList('Not in the file, and kept', changes.absentCount, changes.absent);
}

function tell(verb: string, slug: string, result: ImportResult): void {
  const { imported, skipped, updated = 0, warnings, preview = [] } = result;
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
  if (updated > 0)
    say(`${result.preview ? 'Would update' : 'Updated'} the group or id of ${counted(updated, 'player')}.`);
  tellChanges(result);
}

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
  const { columns, nameColumn, idColumn, groupColumn, pointsColumn, skipLines, sheet, encoding } = flags;
  const { dryRun, skipExisting, updateExisting } = flags;
  const options = {
    columns,
    nameColumn,
    idColumn,
    groupColumn,
    pointsColumn,
    skipLines,
    sheet,
    encoding,
    updateExisting,
  };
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
