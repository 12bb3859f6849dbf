import { everyItem } from '../../client/index.js';
import { connected, type Connection, createLeague, ensureLeague } from '../connection.js';
import { FAILED, UsageError } from '../failure.js';
import { Keyboard } from '../keyboard.js';
import { Console } from '../play/console.js';
import { type Loaded, loadPlayers, savePlayers } from '../play/players-file.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { targetOf } from '../target.js';
import { note, say } from '../terminal.js';

export const command = new Subcommand('play')
  .description('play Rock-Paper-Scissors and Code Break')
  .examples('play', 'play --fresh', 'play --url https://games.example.org --key KEY')
  .option('--fresh', 'start a new league, play-N, from players.txt');

const OPENING_LINES: Record<Loaded, string> = {
  loaded: 'Players info successfully loaded.',
  'file-ignored': "Players info comes from the league's history. players.txt differs, and was not loaded.",
  failed: 'ERROR: Cannot load players info.',
};

async function inFreshLeague({ client, me }: Connection): Promise<Connection> {
  if (me?.role !== 'admin') throw new Error('--fresh creates a league, which takes the admin key.');
  const taken = new Set<string>();
  for await (const { slug } of everyItem((paging) => client.leagues(paging))) taken.add(slug);
  for (let number = 1; ; number++) {
    const slug = `play-${number}`;
    if (taken.has(slug) || !(await createLeague(client, slug))) continue;
    note(`Started the league ${slug}. To resume it: playledger play --league ${slug}`);
    return { client, me, league: client.league(slug) };
  }
}

async function play(connection: Connection): Promise<void> {
  const loaded = await loadPlayers(connection, await ensureLeague(connection));
  const keyboard = new Keyboard();
  try {
    say(OPENING_LINES[loaded]);
    say();
    await new Console(connection, keyboard).runUntilQuit();
  } finally {
    keyboard.close();
  }
  say('Thank you for playing!');
  say();

  const saved = await savePlayers(connection.league);
  say(saved ? 'Players info successfully saved.' : 'ERROR: Cannot save players info.');
  say();
  if (!saved) process.exitCode = FAILED;
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  if (flags.fresh && flags.league !== undefined) {
    throw new UsageError('--fresh names its own league. Give --fresh or --league, not both.');
  }
  return connected(targetOf(flags), async (connection) =>
    play(flags.fresh ? await inFreshLeague(connection) : connection),
  );
}
