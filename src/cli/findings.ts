import type { AuditReport, Receipt } from '../client/index.js';
import { aheadSentence } from '../formats/sentences.js';
import { counted, receiptText } from './wording.js';

export function problemLines(subject: string, { problems }: AuditReport): string[] {
  return [
    `FAILED: ${subject} has ${counted(problems.length, 'problem')}.`,
    ...problems.map(
      ({ position, code, message }) =>
        `  ${position === undefined ? '' : `Position ${position}: `}${message} [${code}]`,
    ),
  ];
}

/** What a sound history proves, and what it leaves open. */
export function proofLines(report: AuditReport, receipts: Receipt[]): string[] {
  const { head, openGames, debugGames } = report;
  const anchored = Math.max(0, ...receipts.map(({ position }) => position));
  const lines = [
    'Proven: the hash chain is whole, and every draw, move, bid and change of points follows the rules.',
    anchored > 0 &&
      `Proven: nothing up to position ${anchored} was rewritten, by ${counted(receipts.length, 'receipt')}.`,
    anchored === 0 &&
      'Not proven: that the history was never rewritten within the rules. That takes an earlier --receipt.',
    anchored > 0 &&
      anchored < head.position &&
      `Not proven: that nothing after position ${anchored} was rewritten within the rules.`,
    openGames > 0 &&
      `Not proven: the draws of ${counted(openGames, 'open game')}. A seed is secret until the end.`,
    debugGames > 0 &&
      `Not proven: fair play in ${counted(debugGames, 'debug game')}, where organisers could see the secret.`,
    report.aheadSeconds !== undefined && aheadSentence(report.aheadSeconds),
    `Keep this receipt for the next check: ${receiptText(head)}`,
  ];
  return lines.filter((line) => line !== false);
}
