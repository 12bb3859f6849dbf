import { Argument } from '@commander-js/extra-typings';
import { reading } from '../connection.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';

export const command = new Subcommand('key')
  .description('issue a key, and print it')
  .examples('key scorer --label Arcade --external-ids', 'key auditor --expires-at 2027-06-30T16:00Z')
  .addArgument(new Argument('<role>', 'what it may do').choices(['organiser', 'auditor', 'scorer']))
  .option('--label <label>', 'whose it is')
  .option('--external-ids', "let a scorer name players as ext: and your program's own id")
  .option('--expires-at <instant>', 'when it stops working, or never (default: never)');

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { label, externalIds } = flags;
  const expiresAt = flags.expiresAt === 'never' ? undefined : flags.expiresAt;
  return reading(flags, async (league) => {
    const { key } = await league.issueKey({ role: flags.args[0], label, externalIds, expiresAt });
    if (key === undefined) throw new Error('The answer with the key was lost. Run this again.');
    say(key);
  });
}
