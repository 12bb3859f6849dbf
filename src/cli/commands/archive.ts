import { OUTPUT_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { copyHistory, OWNER_ONLY, STANDARD_STREAM, type Write, writeOutput } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';

export const command = new Subcommand('archive')
  .description("save the league's history for an auditor")
  .examples('archive --output main.ndjson', 'archive --with-private-notes --output office.ndjson')
  .option('--with-private-notes', 'include them; for organisers and auditors')
  .option('--signed', "with the league's signature (the default)")
  .option('--no-signed', 'without it, unless a note is withheld')
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { output = STANDARD_STREAM, signed, withPrivateNotes: privateNotes } = flags;
  return reading(flags, async (league) => {
    const produce = async (write: Write): Promise<void> => {
      let bytes = 0;
      await copyHistory(await league.archive({ signed, privateNotes }), async (chunk) => {
        await write(chunk);
        bytes += Buffer.byteLength(chunk);
        if (output !== STANDARD_STREAM) showProgress(`Archiving… ${(bytes / 1e6).toFixed(1)} MB`);
      });
    };
    await writeOutput(output, produce, OWNER_ONLY);
    if (output !== STANDARD_STREAM)
      note(
        `Wrote the archive of ${league.slug}${privateNotes ? ', with its private notes,' : ''} to ${output}.`,
      );
  });
}
