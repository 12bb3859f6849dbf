import { Option } from '@commander-js/extra-typings';
import { parseBid } from '../arguments.js';
import { connected, type Connection, ensureLeague, mayOrganise } from '../connection.js';
import { Keyboard, PlayerLeft } from '../keyboard.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { targetOf } from '../target.js';
import { say } from '../terminal.js';
import { seatEveryone } from '../zap/one-keyboard.js';
import { seatOnePlayer } from '../zap/own-seat.js';
import { termsOf } from '../zap/terms.js';
import { playTurns } from '../zap/turns.js';

export const command = new Subcommand('zap')
  .description('play Word Zap; on your turn, /resign gives up')
  .examples('zap', 'zap --bid 10')
  .option('--bid <points>', 'what every seat stakes; words must then be English', parseBid)
  .addOption(new Option('--dictionary <name>', 'which words count').choices(['english', 'none']));

/** Friendlies have a league of their own, so that a casual game adds no names to the real board. */
const FRIENDLY_LEAGUE = 'zap';

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const terms = termsOf(flags);

  async function zap(connection: Connection): Promise<void> {
    const { league, me } = connection;
    const ownPlayerId = me?.playerId ?? undefined;
    if (ownPlayerId === undefined && !mayOrganise(connection)) {
      throw new Error(
        "Playing takes a player's or an organiser's key. Give one with --key or PLAYLEDGER_KEY.",
      );
    }
    const state = await ensureLeague(connection, { quietly: league.slug === FRIENDLY_LEAGUE });

    const table = { league, keyboard: new Keyboard() };
    try {
      say('Welcome! Time to play! Try to use all of your letters.');
      say('The first player that uses all of their letters wins!');
      say();
      const seating = ownPlayerId
        ? seatOnePlayer(table, ownPlayerId, flags)
        : seatEveryone(table, state, terms);
      await playTurns(table, await seating, ownPlayerId);
    } catch (error) {
      if (!(error instanceof PlayerLeft)) throw error;
    } finally {
      table.keyboard.close();
    }
  }

  return connected(targetOf(flags), zap, flags.bid === undefined ? FRIENDLY_LEAGUE : undefined);
}
