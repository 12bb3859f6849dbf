import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import {
  allowUncheckedOption,
  atOption,
  evidenceOption,
  formatOption,
  fromOption,
  gamesOption,
  outputOption,
  parseBid,
  parseCount,
  parsePath,
  receiptOption,
  toOption,
  verifierKeyOption,
} from './arguments.js';
import { add, examples } from './add-command.js';
import { addContests } from './contest-commands.js';
import { inertLines } from './terminal.js';

const { version } = createRequire(import.meta.url)('playledger/package.json') as { version: string };

function addGames(program: Command): void {
  add(
    program,
    'serve',
    () => import('./commands/serve.js'),
    'serve the page and the HTTP API',
    'serve',
    'serve --games connect-four.js',
    'serve --host 0.0.0.0 --port 8080 --data /var/lib/playledger',
  )
    .option('--host <host>', 'the address to listen on (HOST; default: 127.0.0.1)')
    .option('--port <port>', 'the port, or 0 for any free one (PORT; default: 3000)');
  add(
    program,
    'play',
    () => import('./commands/play.js'),
    'play Rock-Paper-Scissors and Code Break',
    'play',
    'play --fresh',
    'play --url https://games.example.org --key KEY',
  ).option('--fresh', 'start a new league, play-N, from players.txt');
  add(
    program,
    'zap',
    () => import('./commands/zap.js'),
    'play Word Zap; on your turn, /resign gives up',
    'zap',
    'zap --bid 10',
  )
    .option('--bid <points>', 'what every seat stakes; words must then be English', parseBid)
    .addOption(new Option('--dictionary <name>', 'which words count').choices(['english', 'none']));
  add(
    program,
    'check-game',
    () => import('./commands/check-game.js'),
    'play a game of your own at random, and report its faults',
    'check-game connect-four.js',
    `check-game race.js --plays 1000 --terms '{"goal": 30}'`,
  )
    .argument('<file>', 'the module', parsePath)
    .option('--plays <count>', 'how many games to play (default: 100)', parseCount)
    .option('--moves <count>', 'after how many moves a game counts as endless (default: 2000)', parseCount)
    .option('--seed <text>', 'the same seed gives the same games')
    .option('--terms <json>', 'the terms to open each game with');
}

function addBoards(program: Command): void {
  add(
    program,
    'import',
    () => import('./commands/import.js'),
    "add a file's players",
    'import players.txt --dry-run',
    'import roster.xlsx --name-column Ism --name-column Familiya --id-column 3',
    'import class-list.txt --columns none --league year-9',
  )
    .argument('<file>', 'players.txt, CSV, .xlsx, JSON or a class list; - reads standard input', parsePath)
    .option('--dry-run', 'show what would be imported, and store nothing')
    .option('--columns <list>', 'what the numbers are, from played,won,lost,tied,points,skip; or none')
    .option(
      '--name-column <column>',
      'a heading, or a number from 1; may be repeated',
      (column: string, earlier?: string[]) => [...(earlier ?? []), column],
    )
    .option('--id-column <column>', 'the external ids, or none')
    .option('--group-column <column>', 'the groups')
    .option('--points-column <column>', 'the points, or none')
    .option('--skip-lines <lines>', 'lines to leave out, such as 2,3 or 1-8')
    .option('--sheet <sheet>', "a workbook's sheet, by its name or number")
    .option('--encoding <name>', 'the character set, such as windows-1250')
    .option('--skip-existing', 'leave out players whom the league already has');
  add(
    program,
    'links',
    () => import('./commands/links.js'),
    "make players' sign-in links, as CSV",
    'links --output links.csv',
    'links --group 7B --all',
  )
    .option('--group <group>', 'only for this group')
    .option('--all', 'also for players who have a key already')
    .addOption(outputOption('write this file, which only its owner may read'));
  add(
    program,
    'invite',
    () => import('./commands/invite.js'),
    'make a code by which players join',
    'invite --group 7B --max-uses 30',
  )
    .option('--group <group>', 'the group that they join')
    .option('--max-uses <count>', 'how many may join', parseCount)
    .option('--expires-at <instant>', 'when it stops working');
  add(
    program,
    'export',
    () => import('./commands/export.js'),
    'print the leaderboard, now or in the past',
    'export --format table',
    'export --format table --board code-break',
    'export --format csv --at 2026-12-24 --output board.csv',
  )
    .addOption(
      formatOption(
        '--format',
        'how to write the board (default: players.txt, and csv for ratings)',
        'gradebook.csv',
        'gradebook.xlsx',
      ),
    )
    .option('--board <kind>', "that game's ratings, in place of points")
    .option('--group <group>', 'that group alone')
    .option('--from <at>', 'rank by the points gained since then')
    .addOption(atOption())
    .addOption(outputOption());
  add(
    program,
    'history',
    () => import('./commands/history.js'),
    "print the events, or a player's statement",
    'history',
    'history --player "Lisa Smith"',
  )
    .option('--player <name>', "why this player has the points they have; a player's id will do too")
    .option('--actor <actor>', 'only the events of admin, system or key:ID')
    .addOption(fromOption())
    .addOption(toOption());
  add(
    program,
    'changes',
    () => import('./commands/changes.js'),
    'compare two boards, and say why points moved',
    'changes --from snapshot:week-1 --to snapshot:week-2',
  )
    .addOption(new Option('--format <format>', 'how to write them').choices(['csv', 'json']).default('csv'))
    .addOption(fromOption())
    .addOption(toOption())
    .addOption(outputOption());
}

function addProofs(program: Command): void {
  add(
    program,
    'archive',
    () => import('./commands/archive.js'),
    "save the league's history for an auditor",
    'archive --signed --output main.ndjson',
  )
    .option('--signed', "with the league's signature, which verifiers before this one cannot read")
    .addOption(outputOption());
  add(
    program,
    'proof',
    () => import('./commands/proof.js'),
    'save the proof of one game or event, or the checkpoint',
    'proof --game ID --output game.json',
    'proof --event 120',
    'proof',
  )
    .option('--game <id>', 'the game')
    .option('--event <position>', 'the event', parseCount)
    .addOption(outputOption());
  add(
    program,
    'watch',
    () => import('./commands/watch.js'),
    'hold a league to the history that it has signed',
    'watch --state main.state --once',
  )
    .requiredOption('--state <file>', "where to keep the league's key and newest checkpoint", parsePath)
    .option('--once', 'check once, and not every ten seconds')
    .addOption(verifierKeyOption())
    .addOption(evidenceOption());
  add(
    program,
    'verify',
    () => import('./commands/verify.js'),
    'check an archive, a proof or evidence, with no server or database',
    'verify main.ndjson --receipt 120:HASH',
    'verify game.json --verifier-key FINGERPRINT',
    'verify main.ndjson --board players.txt',
    'verify main.ndjson --export table --at snapshot:week-1',
  )
    .argument('<file>', 'the file; - reads standard input', parsePath)
    .addOption(verifierKeyOption())
    .addOption(evidenceOption())
    .addOption(receiptOption())
    .addOption(allowUncheckedOption())
    .option('--board <file>', 'say when this players.txt was the board', parsePath)
    .addOption(formatOption('--export', 'print the board; the report goes to standard error'))
    .addOption(atOption())
    .option('--board-of <kind>', "with --export: that game's ratings")
    .option('--report <file>', 'write the report to print, as HTML', parsePath)
    .addOption(fromOption())
    .addOption(toOption());
  add(
    program,
    'report',
    () => import('./commands/report.js'),
    'save an audit as one page to print',
    'report --output term.html --from 2026-09-01',
  )
    .addOption(fromOption())
    .addOption(toOption())
    .addOption(outputOption());
  add(
    program,
    'audit',
    () => import('./commands/audit.js'),
    'replay the history, and check the stored views',
    'audit --receipt 120:HASH',
  )
    .addOption(evidenceOption())
    .addOption(receiptOption())
    .addOption(allowUncheckedOption());
}

function addUpkeep(program: Command): void {
  add(
    program,
    'rebuild',
    () => import('./commands/rebuild.js'),
    'make the views anew from the history',
    'rebuild --league year-9',
  );
  add(
    program,
    'backup',
    () => import('./commands/backup.js'),
    'save whole leagues, secrets included',
    'backup --all --output leagues.backup',
    'backup --league year-9 --league year-10 --output school.backup',
  )
    .addOption(outputOption('the file to write; only its owner may read it').makeOptionMandatory())
    .option('--all', 'every league, not just one');
  add(
    program,
    'restore',
    () => import('./commands/restore.js'),
    "put a backup's leagues into the store: all, or each --league",
    'restore leagues.backup --data new-folder',
    'restore leagues.backup --league year-9 --league year-10',
  )
    .argument('<file>', 'the backup; - reads standard input', parsePath)
    .option('--accept-problems', 'take a league whose chain is whole, though its history breaks the rules');
}

export function buildProgram(): Command {
  const program = new Command('playledger')
    .description('A game and leaderboard service in which every point can be proven.')
    .option('--league <slug>', 'the league (PLAYLEDGER_LEAGUE; default: main)')
    .option('--data <folder>', 'the data folder (PLAYLEDGER_DATA; default: ./playledger-data)')
    .option('--url <url>', 'a server to use in place of the store, or a sign-in link (PLAYLEDGER_URL)')
    .option('--key <key>', 'the key to act with (PLAYLEDGER_KEY)')
    .addOption(gamesOption())
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text, write) => write(inertLines(text.replace(/^error/, 'playledger'))),
    })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText(
      'after',
      examples('serve', 'play', 'import players.txt', 'export --format table', 'help verify'),
    );
  const leagues: string[] = [];
  program.on('option:league', (slug: string) => {
    leagues.push(slug);
    program.setOptionValue('leagues', leagues);
  });
  for (const addCommands of [addGames, addBoards, addContests, addProofs, addUpkeep]) addCommands(program);
  return program;
}
