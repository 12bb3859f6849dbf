import { setTimeout } from 'node:timers/promises';
import { Argument, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { everyItem, type LeagueClient, type Tournament } from '../../client/index.js';
import { SCORINGS } from '../../domain/tournaments/shapes.js';
import { tableSizes } from '../../domain/tournaments/tables.js';
import {
  FORMAT_FLAG,
  OUTPUT_OPTION,
  parseCount,
  PUBLIC_NOTE_OPTION,
  repeated,
  TERMS_OPTION,
} from '../arguments.js';
import { saveBoard } from '../board-files.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { STANDARD_STREAM } from '../files.js';
import { playerIdsFor } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { enterAtBoard, parseResult, roundOf, voidAtBoard } from '../tournament/boards.js';
import { type Pairing, roundLines, summaryOf, waitingElsewhere } from '../tournament/wording.js';

const POLL_MS = 500;

function parseAbsencePoints(typed: string): 0 | 0.5 {
  if (typed === '0') return 0;
  if (['0.5', '.5', '1/2', '½'].includes(typed)) return 0.5;
  throw new InvalidArgumentError('An absence scores 0 or 0.5.');
}

const LABEL = new Argument('<label>', "the tournament's label");
const BOARD = new Argument('<board>', "the board's number").argParser(parseCount);
const ROUND = new Option('--round <round>', 'its number (default: the latest)').argParser(parseCount);
const MISSED_ROUND = new Option('--round <round>', 'its number (default: the next)').argParser(parseCount);
const WAIT = new Option('--wait', 'wait for its end');
const PLAYERS = new Option('--player <player>', 'a name, an id or ext:ID; may be repeated')
  .argParser(repeated)
  .makeOptionMandatory();
const SEEDS = new Option(
  '--player <player>',
  'a name, an id or ext:ID, in seeding order; may be repeated',
).argParser(repeated);

const LIST = new Subcommand('list').description('list the tournaments, newest first');

const CREATE = new Subcommand('create')
  .description('create a tournament')
  .addArgument(LABEL)
  .requiredOption('--kind <kind>', 'the game')
  .addOption(
    new Option('--format <system>', 'who meets whom')
      .choices(['round-robin', 'swiss', 'knockout'])
      .default('swiss'),
  )
  .addOption(new Option('--scoring <scoring>', 'what ranks the players (default: results)').choices(SCORINGS))
  .option('--seats <count>', 'at each table of a Swiss, up to 8 (default: 2)', parseCount)
  .option('--title <title>', 'what people call it')
  .option('--hold', 'open each round only by tournament start')
  .addOption(SEEDS)
  .option('--everybody', "enter every player, seeded by that game's rating and then by points")
  .option('--rounds <count>', 'for a Swiss', parseCount)
  .option('--games-per-pairing <count>', '(default: 1)', parseCount)
  .option('--turn-seconds <seconds>', "(default: the league's)", parseCount)
  .option('--starts-at <instant>', 'when it starts by itself')
  .addOption(TERMS_OPTION);

const CHANGE = new Subcommand('change')
  .description('change its title, hold or rounds, and before the start its seeding or time')
  .addArgument(LABEL)
  .option('--title <title>', 'what people call it')
  .option('--no-title', 'take the title away')
  .option('--hold', 'open each round only by tournament start')
  .option('--no-hold', 'open each round once the last is complete')
  .addOption(SEEDS)
  .option('--rounds <count>', 'for a Swiss, until the last has opened', parseCount)
  .option('--starts-at <instant>', 'when it starts by itself')
  .option('--no-starts-at', 'start it only by tournament start');

const ENTER = new Subcommand('enter')
  .description('enter players; in a Swiss also late, or after a withdrawal')
  .addArgument(LABEL)
  .addOption(PLAYERS);

const WITHDRAW = new Subcommand('withdraw')
  .description('withdraw players')
  .addArgument(LABEL)
  .addOption(PLAYERS);

const ABSENT = new Subcommand('absent')
  .description('leave players out of one round of a Swiss')
  .addArgument(LABEL)
  .addOption(PLAYERS)
  .addOption(MISSED_ROUND)
  .option('--points <points>', 'what they score for it: 0 or 0.5 (default: 0)', parseAbsencePoints);

const PRESENT = new Subcommand('present')
  .description('take absences back')
  .addArgument(LABEL)
  .addOption(PLAYERS)
  .addOption(MISSED_ROUND);

const START = new Subcommand('start')
  .description('start it, or open the next round of one that is held')
  .addArgument(LABEL)
  .addOption(WAIT);

const REDRAW = new Subcommand('redraw')
  .description('pair the present round of a Swiss anew')
  .addArgument(LABEL)
  .argument('[players...]', 'by hand: board by board, first mover first; those left over have a bye');

const PAIRINGS = new Subcommand('pairings')
  .description("print one round's boards, colours and results")
  .addArgument(LABEL)
  .addOption(ROUND);

const RESULT = new Subcommand('result')
  .description("enter or mend a board's result, in a game played elsewhere")
  .addArgument(LABEL)
  .addArgument(BOARD)
  .addArgument(
    new Argument(
      '<result>',
      '1-0, 0-1 or 1/2, as the pairing is printed; 0-0 if neither came; at a table, the places, such as 2,1,3,x',
    ).argParser(parseResult),
  )
  .addOption(ROUND)
  .option('--forfeit', 'the loser did not come')
  .option('--mend <note>', "first void the board's last result, for this reason")
  .addOption(PUBLIC_NOTE_OPTION);

const VOID = new Subcommand('void')
  .description("void a board's game, so that it waits for a result or is played again")
  .addArgument(LABEL)
  .addArgument(BOARD)
  .addOption(ROUND)
  .option('--game <number>', "which of the pairing's games (default: the last)", parseCount)
  .requiredOption('--note <note>', 'why')
  .addOption(PUBLIC_NOTE_OPTION);

const SHOW = new Subcommand('show')
  .description('print its rounds and standings')
  .addArgument(LABEL)
  .addOption(WAIT);

const EXPORT = new Subcommand('export')
  .description("write its standings, or FIDE's report file")
  .addArgument(LABEL)
  .addOption(
    new Option(FORMAT_FLAG, 'the kind of file (default: csv, or trf for a file named so)').choices([
      'table',
      'csv',
      'json',
      'gradebook.csv',
      'gradebook.xlsx',
      'trf',
    ]),
  )
  .addOption(OUTPUT_OPTION);

const CANCEL = new Subcommand('cancel')
  .description('cancel it, even once it has finished')
  .addArgument(LABEL);

function sayRound(tournament: Tournament, round?: number): void {
  for (const line of roundLines(tournament, roundOf(tournament, round).number)) say(line);
}

async function sayAll(league: LeagueClient, label: string, wait?: boolean): Promise<void> {
  let tournament = await league.tournaments.get(label);
  while (wait && ['open', 'running'].includes(tournament.status))
    tournament = await setTimeout(POLL_MS).then(() => league.tournaments.get(label));
  say(summaryOf(tournament));
  for (const index of tournament.rounds.keys()) sayRound(tournament, index + 1);
  const table = await (await league.tournaments.export(label, { format: 'table' })).text();
  for (const line of table.trimEnd().split('\n')) say(line);
}

function list(flags: FlagsOf<typeof LIST>): Promise<void> {
  return reading(flags, async ({ tournaments }) => {
    for await (const tournament of everyItem((paging) => tournaments.list(paging)))
      say(summaryOf(tournament));
  });
}

function create(flags: FlagsOf<typeof CREATE>): Promise<void> {
  const { kind, format, title, hold, rounds, gamesPerPairing, terms, turnSeconds, startsAt } = flags;
  const settings = { kind, format, title, hold, rounds, gamesPerPairing, terms, turnSeconds, startsAt };
  const { scoring, seats } = flags;
  return reading(flags, async (league) => {
    const named = await playerIdsFor(league, flags.player ?? []);
    const others = flags.everybody ? await league.tournaments.seeding(kind) : [];
    const playerIds = [...named, ...others.filter((id) => !named.includes(id))];
    say(
      summaryOf(
        await league.tournaments.create({ label: flags.args[0], playerIds, scoring, seats, ...settings }),
      ),
    );
  });
}

function change(flags: FlagsOf<typeof CHANGE>): Promise<void> {
  const { title, hold, player, rounds, startsAt } = flags;
  if ([title, hold, player, rounds, startsAt].every((flag) => flag === undefined))
    throw new UsageError('Say what to change, with --title, --hold, --player, --rounds or --starts-at.');
  return reading(flags, async (league) => {
    const changed = await league.tournaments.update(flags.args[0], {
      title: title === false ? null : title,
      hold,
      playerIds: player && (await playerIdsFor(league, player)),
      rounds,
      startsAt: startsAt === false ? null : startsAt,
    });
    say(summaryOf(changed));
  });
}

function changeEntries(step: 'enter' | 'withdraw', flags: FlagsOf<typeof ENTER>): Promise<void> {
  return reading(flags, async (league) => {
    for (const id of await playerIdsFor(league, flags.player))
      say(summaryOf(await league.tournaments[step](flags.args[0], id)));
  });
}

function adviceOnPaired(round?: readonly Pairing[]): string {
  if (!round) return '';
  return round.some(({ decided, gameIds }) => decided && gameIds.length > 0)
    ? ' Its pairings stand while it has results: enter a forfeit, or void those and give tournament redraw.'
    : ' It is paired already, so give tournament redraw.';
}

function markPlayers(mark: 'absent' | 'present', flags: FlagsOf<typeof ABSENT>): Promise<void> {
  const [label] = flags.args;
  return reading(flags, async (league) => {
    const round = flags.round ?? (await league.tournaments.get(label)).rounds.length + 1;
    for (const playerId of await playerIdsFor(league, flags.player)) {
      const { standings, rounds } = await (mark === 'absent'
        ? league.tournaments.markAbsent(label, { playerId, round, points: flags.points })
        : league.tournaments.markPresent(label, playerId, round));
      const name = standings.find((standing) => standing.playerId === playerId)?.name ?? playerId;
      const advice = adviceOnPaired(rounds[round - 1]?.pairings);
      say(`${name} is ${mark} in round ${round}${flags.points ? ', for ½' : ''}.${advice}`);
    }
  });
}

function start(flags: FlagsOf<typeof START>): Promise<void> {
  const [label] = flags.args;
  return reading(flags, async (league) => {
    const tournament = await league.tournaments.start(label);
    if (flags.wait || tournament.rounds.length < 2) await sayAll(league, label, flags.wait);
    else sayRound(tournament);
  });
}

function redraw(flags: FlagsOf<typeof REDRAW>): Promise<void> {
  const [label, players] = flags.args;
  return reading(flags, async (league) => {
    const ids = await playerIdsFor(league, players);
    const sizes = tableSizes(ids.length, await league.tournaments.get(label));
    const pairings = [...sizes.map((size) => ids.splice(0, size)), ...ids.map((id) => [id])];
    sayRound(await league.tournaments.redraw(label, pairings.length > 0 ? pairings : undefined));
  });
}

function pairings(flags: FlagsOf<typeof PAIRINGS>): Promise<void> {
  return reading(flags, async ({ tournaments }) => {
    const tournament = await tournaments.get(flags.args[0]);
    const { number } = roundOf(tournament, flags.round);
    for (const line of [...roundLines(tournament, number), ...waitingElsewhere(tournament, number)])
      say(line);
  });
}

function result(flags: FlagsOf<typeof RESULT>): Promise<void> {
  const { args, round, forfeit, mend, publicNote } = flags;
  const [label, board, typed] = args;
  if (forfeit && typeof typed !== 'string')
    throw new UsageError('At a table, write x for whoever did not come, in place of --forfeit.');
  if (forfeit && typed === '1/2') throw new UsageError('A forfeit is 1-0, 0-1 or 0-0.');
  const why = mend === undefined ? undefined : { note: mend, private: publicNote ? false : undefined };
  return reading(flags, async (league) =>
    say(await enterAtBoard(league, { label, round, board }, { result: typed, forfeit, mend: why })),
  );
}

function voidGame(flags: FlagsOf<typeof VOID>): Promise<void> {
  const { args, round, game, note, publicNote } = flags;
  const [label, board] = args;
  const why = { note, private: publicNote ? false : undefined };
  return reading(flags, async (league) => say(await voidAtBoard(league, { label, round, board }, why, game)));
}

function show(flags: FlagsOf<typeof SHOW>): Promise<void> {
  return reading(flags, (league) => sayAll(league, flags.args[0], flags.wait));
}

function exportFile(flags: FlagsOf<typeof EXPORT>): Promise<void> {
  return reading(flags, async ({ tournaments }) => {
    const output = flags.output ?? STANDARD_STREAM;
    const format = flags.format ?? (/\.trf$/i.test(output) ? 'trf' : 'csv');
    await saveBoard(output, await tournaments.export(flags.args[0], { format }), format);
  });
}

function cancel(flags: FlagsOf<typeof CANCEL>): Promise<void> {
  return reading(flags, async ({ tournaments }) => say(summaryOf(await tournaments.cancel(flags.args[0]))));
}

export const command = new Subcommand('tournament')
  .description('create, run or print a tournament')
  .examples(
    'tournament create cup --kind chess --format swiss --everybody --hold',
    'tournament create sale --kind auction --seats 4 --scoring scores --everybody',
    'tournament start cup',
    'tournament result cup 1 1-0',
    'tournament result cup 1 0-1 --mend "Entered the wrong way round"',
    'tournament show cup',
    'tournament export cup --format gradebook.csv',
  )
  .withAction(LIST, list)
  .withAction(CREATE, create)
  .withAction(CHANGE, change)
  .withAction(ENTER, (flags: FlagsOf<typeof ENTER>) => changeEntries('enter', flags))
  .withAction(WITHDRAW, (flags: FlagsOf<typeof WITHDRAW>) => changeEntries('withdraw', flags))
  .withAction(ABSENT, (flags: FlagsOf<typeof ABSENT>) => markPlayers('absent', flags))
  .withAction(PRESENT, (flags: FlagsOf<typeof PRESENT>) => markPlayers('present', flags))
  .withAction(START, start)
  .withAction(REDRAW, redraw)
  .withAction(PAIRINGS, pairings)
  .withAction(RESULT, result)
  .withAction(VOID, voidGame)
  .withAction(SHOW, show)
  .withAction(EXPORT, exportFile)
  .withAction(CANCEL, cancel);
