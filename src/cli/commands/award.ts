import type { Award } from '../../client/index.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdOf } from '../find-player.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

export function run(
  flags: GlobalFlags & {
    args: [string];
    ref?: string;
    points?: number;
    best?: number;
    note?: string;
    topUp?: boolean;
  },
): Promise<void> {
  const { ref, points, best, note, topUp } = flags;
  if (!topUp && (ref === undefined || (points === undefined) === (best === undefined)))
    throw new UsageError('Give --ref, and one of --points and --best. Or give --top-up.');
  return reading(targetOf(flags), async (league) => {
    const playerId = await playerIdOf(league, flags.args[0]);
    const player = await (topUp
      ? league.topUp(playerId)
      : league.award(playerId, { ref, points, best, note } as Award));
    say(`${player.name} has ${counted(player.points, 'point')}.`);
  });
}
