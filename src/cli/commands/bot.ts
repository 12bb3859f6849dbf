import { Option } from '@commander-js/extra-typings';
import { type Game, isRefusal, type LeagueClient, Playledger } from '../../client/index.js';
import { parseBid, parseCount, TERMS_OPTION } from '../arguments.js';
import { builtInBot, STRENGTHS } from '../bot/built-in.js';
import { takeTurns } from '../bot/turns.js';
import { connected } from '../connection.js';
import { UsageError } from '../failure.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { type Target, targetOf } from '../target.js';
import { note, say } from '../terminal.js';

export const command = new Subcommand('bot')
  .description('play the built-in games as an ordinary player')
  .examples('bot --url URL --code CODE --name Robo --kind word-zap', 'bot --url URL --key KEY --strength 3')
  .option('--code <code>', 'join by this code, and print the key')
  .option('--name <name>', 'the name to join with')
  .option('--kind <kind>', 'keep a game of this kind open; without it, only take turns, as in a tournament')
  .addOption(new Option('--strength <level>', 'how well it plays').choices(STRENGTHS).default('2'))
  .option('--bid <points>', 'its stake (default: 1 against the computer, else 0)', parseBid)
  .option('--seats <count>', "how many play in a game of --kind (default: the game's fewest)", parseCount)
  .addOption(TERMS_OPTION)
  .option('--count <games>', 'stop after so many games of --kind', parseCount);

type Flags = FlagsOf<typeof command>;

/** An opponent's last move wakes nobody, so with a game of its own it looks sooner. */
const WAITS = { ownGame: 1, idle: 25 };

async function join({ url }: Target, code: string, name?: string): Promise<string | undefined> {
  if (url === undefined || name === undefined) throw new UsageError('--code needs --url and --name.');
  const { key } = await new Playledger({ url }).join({ code, name });
  note(`Joined. To go on as ${name} later, use --key ${key ?? ''}`);
  return key;
}

async function begin(
  league: LeagueClient,
  isAlone: boolean,
  { kind = '', bid, seats, terms }: Flags,
  playerId: string,
): Promise<Game> {
  const open = (): Promise<Game> =>
    isAlone
      ? league.placeBid({ kind, bid: bid ?? 1, seats, terms })
      : league.queue({ kind, bid, seats, terms });
  return open().catch(async (error: unknown) => {
    if (!isRefusal(error, 'not-enough-points')) throw error;
    await league.topUp(playerId);
    return open();
  });
}

export async function run(flags: Flags): Promise<void> {
  const target = targetOf(flags);
  const key = flags.code === undefined ? target.key : await join(target, flags.code, flags.name);
  await connected({ ...target, key }, async ({ client, league, me }) => {
    if (!me?.playerId) throw new UsageError("A bot needs a player's key: give --key, or --code and --name.");
    const { playerId } = me;
    const choose = builtInBot(client, playerId, Number(flags.strength));
    const isAlone = (await client.kinds()).items.some(
      ({ kind, seats }) => kind === flags.kind && (flags.seats ?? seats.max) === 1,
    );

    let own: Game | undefined;
    for (let played = 0; played < (flags.count ?? Infinity);) {
      if (flags.kind !== undefined) own ??= await begin(league, isAlone, flags, playerId);
      await takeTurns(league, { playerId, choose }, { wait: own ? WAITS.ownGame : WAITS.idle });
      own &&= await league.game(own.id);
      if (!own || own.deadline !== null) continue;
      const result = own.seats.find((seat) => seat.playerId === playerId)?.result;
      if (result) say(`Game ${++played}: ${result}.`);
      own = undefined;
    }
  });
}
