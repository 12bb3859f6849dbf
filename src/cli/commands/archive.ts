import { reading } from '../connection.js';
import { BrokenDownload, STANDARD_STREAM, textOf, writeOutput } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

const LAST_RECORD = '{"record":"end"}\n';

export function run(flags: GlobalFlags & { output?: string }): Promise<void> {
  const { output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    await writeOutput(output, async (write) => {
      let tail = '';
      let bytes = 0;
      for await (const chunk of textOf(await league.archive())) {
        await write(chunk);
        tail = (tail + chunk).slice(-LAST_RECORD.length);
        bytes += Buffer.byteLength(chunk);
        if (output !== STANDARD_STREAM) showProgress(`Archiving… ${(bytes / 1e6).toFixed(1)} MB`);
      }
      // A proxy can end a broken answer as if it were whole.
      if (tail !== LAST_RECORD) throw new BrokenDownload();
    });
    if (output !== STANDARD_STREAM) note(`Wrote the archive of ${league.slug} to ${output}.`);
  });
}
