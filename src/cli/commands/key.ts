import type { KeyRole } from '../../client/index.js';
import { reading } from '../connection.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { say } from '../terminal.js';

export function run(flags: GlobalFlags & { args: [KeyRole]; label?: string }): Promise<void> {
  return reading(targetOf(flags), async (league) => {
    const { key } = await league.issueKey({ role: flags.args[0], label: flags.label });
    if (key === undefined) throw new Error('The answer with the key was lost. Run this again.');
    say(key);
  });
}
