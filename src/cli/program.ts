import { createRequire } from 'node:module';
import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { parsePath, repeated } from './arguments.js';
import { examplesText, runWith } from './subcommand.js';
import { inertLines } from './terminal.js';

const { version } = createRequire(import.meta.url)('playledger/package.json') as { version: string };

type Load = () => Promise<{ command: CommandUnknownOpts; run?: (flags: never) => Promise<void> }>;

/** Every command, in the order of --help. */
const COMMANDS: Record<string, Load> = {
  serve: () => import('./commands/serve.js'),
  play: () => import('./commands/play.js'),
  zap: () => import('./commands/zap.js'),
  'check-game': () => import('./commands/check-game.js'),
  import: () => import('./commands/import.js'),
  links: () => import('./commands/links.js'),
  invite: () => import('./commands/invite.js'),
  export: () => import('./commands/export.js'),
  gradebook: () => import('./commands/gradebook.js'),
  snapshot: () => import('./commands/snapshot.js'),
  schedule: () => import('./commands/schedule.js'),
  sync: () => import('./commands/sync.js'),
  tables: () => import('./commands/tables.js'),
  webhook: () => import('./commands/webhook.js'),
  history: () => import('./commands/history.js'),
  changes: () => import('./commands/changes.js'),
  league: () => import('./commands/league.js'),
  key: () => import('./commands/key.js'),
  board: () => import('./commands/board.js'),
  score: () => import('./commands/score.js'),
  ban: () => import('./commands/ban.js'),
  award: () => import('./commands/award.js'),
  result: () => import('./commands/result.js'),
  void: () => import('./commands/void.js'),
  season: () => import('./commands/season.js'),
  tournament: () => import('./commands/tournament.js'),
  bot: () => import('./commands/bot.js'),
  match: () => import('./commands/match.js'),
  archive: () => import('./commands/archive.js'),
  proof: () => import('./commands/proof.js'),
  watch: () => import('./commands/watch.js'),
  verify: () => import('./commands/verify.js'),
  report: () => import('./commands/report.js'),
  audit: () => import('./commands/audit.js'),
  rebuild: () => import('./commands/rebuild.js'),
  backup: () => import('./commands/backup.js'),
  restore: () => import('./commands/restore.js'),
  migrate: () => import('./commands/migrate.js'),
};

function programWithoutCommands(): CommandUnknownOpts {
  const program = new Command('playledger')
    .description('A game and leaderboard service in which every point can be proven.')
    .option('--league <slug>', 'the league (PLAYLEDGER_LEAGUE; default: main)')
    .option(
      '--data <folder>',
      'a data folder, in place of any server (PLAYLEDGER_DATA; default: ./playledger-data)',
    )
    .option('--url <url>', 'a server to use in place of the store, or a sign-in link (PLAYLEDGER_URL)')
    .option('--key <key>', 'the key to act with (PLAYLEDGER_KEY)')
    .option(
      '--games <file>',
      'a module with games of your own; may be repeated (PLAYLEDGER_GAMES)',
      (typed, earlier?: string[]) => repeated(parsePath(typed), earlier),
    )
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text, write) => write(inertLines(text.replace(/^error/, 'playledger'))),
    })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText(
      'after',
      examplesText(['serve', 'play', 'import players.txt', 'export --format table', 'help verify']),
    );
  const leagues: string[] = [];
  program.on('option:league', (slug: string) => {
    leagues.push(slug);
    program.setOptionValue('leagues', leagues);
  });
  return program;
}

/** Loads only the command that `args` name. Without one it loads them all, to list them or to suggest one. */
export async function buildProgram(args: string[]): Promise<CommandUnknownOpts> {
  const [named] = programWithoutCommands().parseOptions(args).operands;
  const wanted = Object.entries(COMMANDS).filter(([name]) => name === named);
  const program = programWithoutCommands();
  for (const [, load] of wanted.length > 0 ? wanted : Object.entries(COMMANDS)) {
    const { command, run } = await load();
    if (run) runWith(command, run);
    program.addCommand(command.copyInheritedSettings(program));
  }
  return program;
}
