import { OUTPUT_OPTION, parseCount } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { saveText, STANDARD_STREAM } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';

export const command = new Subcommand('proof')
  .description('save the proof of one game or event, or the checkpoint')
  .examples('proof --game ID --output game.json', 'proof --event 120', 'proof')
  .option('--game <id>', 'the game')
  .option('--event <position>', 'the event', parseCount)
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { game, event, output = STANDARD_STREAM } = flags;
  if (game !== undefined && event !== undefined) throw new UsageError('Give --game or --event, not both.');
  return reading(flags, async (league) => {
    const ofAGame = game === undefined ? undefined : `${JSON.stringify(await league.gameProof(game))}\n`;
    await saveText(output, [
      ofAGame ?? (await (event === undefined ? league.checkpoint() : league.eventProof(event))),
    ]);
  });
}
