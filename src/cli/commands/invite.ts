import { pageAddress, reading } from '../connection.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, say } from '../terminal.js';

export function run(
  flags: GlobalFlags & { group?: string; maxUses?: number; expiresAt?: string },
): Promise<void> {
  const { group, maxUses, expiresAt } = flags;
  return reading(targetOf(flags), async (league, connection) => {
    const { code } = await league.invite({ group, maxUses, expiresAt });
    if (code === undefined) throw new Error('The answer with the code was lost. Run this again.');
    say(code);
    note(`Players join at ${pageAddress(flags, connection)}/#join=${code}`);
  });
}
