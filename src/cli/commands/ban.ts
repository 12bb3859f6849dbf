import { Option } from '@commander-js/extra-typings';
import { PLAYER_ARGUMENT, PUBLIC_NOTE_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdOf } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';

export const command = new Subcommand('ban')
  .description('take a player off every board, or lift their ban')
  .examples('ban ext:u17 --note "Edited the save file"', 'ban ext:u17 --lift')
  .addArgument(PLAYER_ARGUMENT)
  .option('--note <note>', 'why')
  .addOption(PUBLIC_NOTE_OPTION)
  .addOption(new Option('--lift', 'lift the ban instead').conflicts(['note', 'publicNote']));

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { note, publicNote, lift } = flags;
  const [player] = flags.args;
  if (note === undefined && !lift) throw new UsageError('Say why, with --note. Or give --lift.');
  return reading(flags, async (league) => {
    const playerId = await playerIdOf(league, player);
    if (note === undefined) await league.liftBan(playerId);
    else await league.banPlayer(playerId, { note, private: publicNote ? false : undefined });
    say(`${player} is ${lift ? 'no longer banned' : 'banned'}.`);
  });
}
