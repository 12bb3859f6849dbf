import type { Receipt } from '../../client/index.js';
import { reading } from '../connection.js';
import { FAILED } from '../failure.js';
import { failureLines, proofLines } from '../findings.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { progressOf, say } from '../terminal.js';
import { counted } from '../wording.js';

export function run(flags: GlobalFlags & { receipt?: Receipt[]; allowUnchecked?: boolean }): Promise<void> {
  const { receipt: receipts = [] } = flags;
  return reading(targetOf(flags), async (league) => {
    const report = await league.audit(receipts, { onProgress: progressOf('Auditing') });
    const failure = failureLines(`the league ${league.slug}`, report, 'the service', flags);
    if (failure.length > 0) {
      process.exitCode = FAILED;
      for (const line of failure) say(line);
      return;
    }
    say(
      `OK: the league ${league.slug}, with ${counted(report.events, 'event')} and ${counted(report.games, 'game')}.`,
    );
    say('Proven: the stored leaderboard, players and games match the history.');
    for (const line of proofLines(report, receipts)) say(line);
  });
}
