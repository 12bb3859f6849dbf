import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { saveText, STANDARD_STREAM } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';

export function run(flags: GlobalFlags & { game?: string; event?: number; output?: string }): Promise<void> {
  const { game, event, output = STANDARD_STREAM } = flags;
  if (game !== undefined && event !== undefined) throw new UsageError('Give --game or --event, not both.');
  return reading(targetOf(flags), async (league) => {
    const ofAGame = game === undefined ? undefined : `${JSON.stringify(await league.gameProof(game))}\n`;
    await saveText(output, [
      ofAGame ?? (await (event === undefined ? league.checkpoint() : league.eventProof(event))),
    ]);
  });
}
