import { parseCount } from '../arguments.js';
import { pageAddress, reading, warnIfLocal } from '../connection.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';
import { instantText } from '../wording.js';

export const command = new Subcommand('invite')
  .description('make a code by which players join')
  .examples('invite --group 7B --max-uses 30')
  .option('--group <group>', 'the group that they join')
  .option('--max-uses <count>', 'how many may join', parseCount)
  .option('--expires-at <instant>', 'when it stops working, or never (default: in two hours)');

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { group, maxUses } = flags;
  const expiresAt = flags.expiresAt === 'never' ? null : flags.expiresAt;
  return reading(flags, async (league, connection) => {
    const { code, expiresAt: end } = await league.invite({ group, maxUses, expiresAt });
    if (code === undefined) throw new Error('The answer with the code was lost. Run this again.');
    say(code);
    const address = pageAddress(flags, connection);
    note(`Players join at ${address}/#join=${code}`);
    warnIfLocal(address);
    note(`The code works until ${end === undefined ? 'it is revoked' : instantText(end)}.`);
  });
}
