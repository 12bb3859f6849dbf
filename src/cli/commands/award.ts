import type { Award } from '../../client/index.js';
import { parseScore, PLAYER_ARGUMENT, PUBLIC_NOTE_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdOf } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('award')
  .description('give a player points, or a high score, once')
  .examples('award Ada --ref quiz-3 --points 20', 'award Ada --ref run-88 --best 9100', 'award Ada --top-up')
  .addArgument(PLAYER_ARGUMENT)
  .option('--ref <ref>', 'your own name for the award')
  .option('--points <points>', 'points to add', parseScore)
  .option('--best <score>', 'a score to raise their points to', parseScore)
  .option('--note <note>', 'why; for organisers, auditors and that player')
  .addOption(PUBLIC_NOTE_OPTION)
  .option('--top-up', "take the league's daily top-up instead");

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { ref, points, best, note, publicNote, topUp } = flags;
  if (!topUp && (ref === undefined || (points === undefined) === (best === undefined)))
    throw new UsageError('Give --ref, and one of --points and --best. Or give --top-up.');
  return reading(flags, async (league) => {
    const playerId = await playerIdOf(league, flags.args[0]);
    const player = await (topUp
      ? league.topUp(playerId)
      : league.award(playerId, {
          ref,
          points,
          best,
          note,
          private: publicNote ? false : undefined,
        } as Award));
    say(`${player.name} has ${counted(player.points, 'point')}.`);
  });
}
