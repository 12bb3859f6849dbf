import { ALLOW_UNCHECKED_OPTION, EVIDENCE_OPTION, RECEIPT_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { FAILED } from '../failure.js';
import { failureLines, proofLines } from '../findings.js';
import { readReceipts, saveEvidence } from '../proof-files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { progressOf, say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('audit')
  .description('replay the history, and check the stored views')
  .examples('audit --receipt 120:HASH')
  .addOption(EVIDENCE_OPTION)
  .addOption(RECEIPT_OPTION)
  .addOption(ALLOW_UNCHECKED_OPTION);

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  const receipts = await readReceipts(flags.receipt);
  return reading(flags, async (league) => {
    const report = await league.audit(receipts, { onProgress: progressOf('Auditing') });
    const failure = failureLines(`the league ${league.slug}`, report, 'the service', flags);
    if (failure.length > 0) {
      process.exitCode = FAILED;
      for (const line of [...failure, ...(await saveEvidence(report.evidence, flags.evidence))]) say(line);
      return;
    }
    say(
      `OK: the league ${league.slug}, with ${counted(report.events, 'event')} and ${counted(report.games, 'game')}.`,
    );
    say('Proven: the stored leaderboard, players and games match the history.');
    for (const line of proofLines(report, receipts)) say(line);
  });
}
