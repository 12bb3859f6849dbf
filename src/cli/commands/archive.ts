import { reading } from '../connection.js';
import { copyHistory, STANDARD_STREAM, writeOutput } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

export function run(flags: GlobalFlags & { output?: string; signed?: boolean }): Promise<void> {
  const { output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    await writeOutput(output, async (write) => {
      let bytes = 0;
      await copyHistory(await league.archive({ signed: flags.signed }), async (chunk) => {
        await write(chunk);
        bytes += Buffer.byteLength(chunk);
        if (output !== STANDARD_STREAM) showProgress(`Archiving… ${(bytes / 1e6).toFixed(1)} MB`);
      });
    });
    if (output !== STANDARD_STREAM) note(`Wrote the archive of ${league.slug} to ${output}.`);
    if (output !== STANDARD_STREAM && !flags.signed)
      note('With --signed, an archive also shows who wrote it.');
  });
}
