import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { type LeagueClient, type NewTournament, Playledger, type Tournament } from '../../client/index.js';
import type { GameSet } from '../../domain/games/game-set.js';
import { LIMITS } from '../../domain/limits.js';
import type { Service } from '../../server.js';
import { parseCount, parsePath, repeated, TERMS_OPTION } from '../arguments.js';
import { STRENGTHS } from '../bot/built-in.js';
import { FAILED, UsageError } from '../failure.js';
import { BUILT_IN, Contestant, namesOf } from '../match/contestant.js';
import { MatchFolder } from '../match/folder.js';
import { playOut, startBots } from '../match/referee.js';
import { givesScores } from '../match/trial-game.js';
import { beforeDying, stopRequests } from '../signals.js';
import { loadServer } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { gameFilesOf } from '../target.js';
import { note, print, showProgress } from '../terminal.js';
import { summaryOf } from '../tournament/wording.js';
import { listed } from '../wording.js';

const LEAGUE = 'main';
const LABEL = 'match';

function addBot(typed: string, earlier?: string[]): string[] {
  if (typed.trim() === '') throw new InvalidArgumentError("Give a command, such as 'python3 bot.py'.");
  if (typed.startsWith(BUILT_IN) && !STRENGTHS.some((strength) => typed === BUILT_IN + strength))
    throw new InvalidArgumentError(
      `The built-in bots are ${listed(STRENGTHS.map((each) => BUILT_IN + each))}.`,
    );
  return repeated(typed, earlier);
}

function parseGameCount(typed: string): number {
  if (parseCount(typed) <= LIMITS.gamesPerPairing) return Number(typed);
  throw new InvalidArgumentError(`A pairing has at most ${LIMITS.gamesPerPairing} games.`);
}

export const command = new Subcommand('match')
  .description('try bots against each other, in a store of its own')
  .examples(
    "match --kind rock-paper-scissors-duel 'python3 bot.py' builtin:2",
    "match --games dilemma.js --kind dilemma --count 100 'python3 ada.py' 'node bo.js' builtin:2",
  )
  .argument('<bots...>', 'shell commands, which run with your own rights; or builtin:1, 2 or 3', addBot)
  .option('--kind <kind>', 'the game (default: the only one of --games)')
  .option('--count <games>', 'how many games each pairing plays', parseGameCount, 10)
  .option('--seats <count>', 'play a Swiss at tables of so many, in place of a round robin', parseCount)
  .option('--rounds <count>', 'for that Swiss', parseCount)
  .addOption(
    new Option('--scoring <scoring>', 'what ranks them (default: scores, if the game gives any)').choices([
      'results',
      'scores',
    ] as const),
  )
  .option('--turn-seconds <seconds>', 'how long a bot may take for a move', parseCount, 5)
  .addOption(TERMS_OPTION)
  .option('--json', 'print the whole tournament as JSON')
  .option(
    '--keep <folder>',
    'keep the store in this new folder, to serve it and watch the replays',
    parsePath,
  );

type Flags = FlagsOf<typeof command>;

function checkUsage({ args: [bots], url, key, data, league, seats, rounds }: Flags): void {
  if ([url, key, data, league].some((flag) => flag !== undefined))
    throw new UsageError('match has a store of its own, and takes no --url, --key, --data or --league.');
  if (bots.length < (seats ?? 2))
    throw new UsageError(
      `Give at least ${seats ?? 2} bots, each as one argument: 'python3 bot.py' builtin:2.`,
    );
  if (rounds !== undefined && seats === undefined) throw new UsageError('--rounds needs --seats.');
}

function chooseKind(games: GameSet, { args: [bots], kind: named, seats = 2 }: Flags): string {
  const own = [...new Set(games.own.map(({ kind }) => kind))];
  const rules = games.latest(named ?? (own.length === 1 ? own.join() : ''));
  if (!rules || rules.seats.max < 2) {
    const kinds = games.offered.filter((each) => each.seats.max > 1).map(({ kind }) => kind);
    throw new UsageError(`Choose a --kind from ${listed(kinds)}, or load another game with --games.`);
  }
  const { kind } = rules;
  const { min, max } = rules.seats;
  if (seats < Math.max(2, min) || seats > max)
    throw new UsageError(
      `For ${kind}, --seats must be ${min === max ? max : `from ${Math.max(2, min)} to ${max}`}.`,
    );
  if (!games.isBuiltIn(kind) && !rules.legalMoves && bots.some((bot) => bot.startsWith(BUILT_IN)))
    throw new UsageError(`A built-in bot cannot play ${kind}, which has no legalMoves.`);
  return kind;
}

async function enter(league: LeagueClient, url: string, commands: string[]): Promise<Contestant[]> {
  const bots = [];
  for (const [index, name] of namesOf(commands).entries()) {
    const player = await league.addPlayer(name);
    const { key = '' } = await league.issueKey({ role: 'player', playerId: player.id });
    bots.push(new Contestant(commands[index] ?? '', player, { url, key, league: league.slug }));
  }
  return bots;
}

function tournamentOf(flags: Flags, kind: string, bots: Contestant[]): NewTournament {
  const { seats, rounds, terms, turnSeconds, count: gamesPerPairing } = flags;
  const format = seats === undefined ? 'round-robin' : 'swiss';
  const playerIds = bots.map(({ player }) => player.id);
  return { label: LABEL, kind, format, playerIds, seats, rounds, terms, turnSeconds, gamesPerPairing };
}

async function resultOf(league: LeagueClient, tournament: Tournament, { json }: Flags): Promise<string> {
  if (json) return `${JSON.stringify(tournament, null, 2)}\n`;
  const table = await league.tournaments.export(LABEL, { format: 'table' });
  return `${summaryOf(tournament)}\n${await table.text()}`;
}

/** Gives what to print, so that nothing is left running while a slow reader takes it. */
async function play(flags: Flags, folder: MatchFolder, stop: AbortSignal): Promise<string | undefined> {
  let service: Service | undefined;
  let bots: Contestant[] = [];
  const forget = beforeDying(() => {
    for (const bot of bots) bot.kill();
    folder.removeUnlessKept();
  });
  try {
    showProgress('Making a store…');
    const { startService, settings, games } = await loadServer({ games: flags.games, data: folder.path });
    const kind = chooseKind(games, flags);
    service = await startService(settings, { forCommand: true, games });
    const client = new Playledger({ url: service.url, key: service.localKey });
    const league = client.league(LEAGUE);
    const trial = { kind, terms: flags.terms, seats: flags.seats ?? 2 };
    const scoring =
      flags.scoring ??
      (!games.isBuiltIn(kind) && (await givesScores(client, trial, stop)) ? 'scores' : 'results');
    bots = await enter(league, service.url, flags.args[0]);
    await league.tournaments.create({ ...tournamentOf(flags, kind, bots), scoring });
    if (stop.aborted) return undefined;

    folder.isKept = flags.keep !== undefined;
    await startBots(bots, service.app.getHttpServer(), stop);
    const tournament = await playOut(league, LABEL, bots, stop);
    if (tournament.status !== 'finished') process.exitCode = FAILED;
    return await resultOf(league, tournament, flags);
  } finally {
    await Promise.all(bots.map((bot) => bot.stop()));
    await Promise.resolve(service?.close()).finally(() => folder.removeUnlessKept());
    forget();
    for (const line of bots.flatMap((bot) => bot.troubleLines())) note(line);
  }
}

const quoted = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export async function run(flags: Flags): Promise<void> {
  checkUsage(flags);
  const stop = stopRequests();
  const result = await play(flags, new MatchFolder(flags.keep), stop);
  if (result === undefined) throw new Error('The match was stopped before it began.');
  if (flags.keep !== undefined) {
    const words = ['--data', flags.keep, ...gameFilesOf(flags).flatMap((file) => ['--games', file])];
    note(`To watch the replays: playledger serve ${words.map(quoted).join(' ')}`);
  }
  await print(result);
}
