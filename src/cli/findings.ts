import type { AuditReport, HeldReceipt } from '../client/index.js';
import { aheadSentence } from '../domain/sentences.js';
import { parseCheckpoint } from '../proofs/checkpoint.js';
import { counted, listed, receiptText } from './wording.js';

function problemLines(subject: string, { problems }: AuditReport): string[] {
  return [
    `FAILED: ${subject} has ${counted(problems.length, 'problem')}.`,
    ...problems.map(
      ({ position, code, message }) =>
        `  ${position === undefined ? '' : `Position ${position}: `}${message} [${code}]`,
    ),
  ];
}

function uncheckedGames({ unchecked = [] }: AuditReport): string {
  return listed(
    unchecked.map(({ kind, rules, games }) => `${counted(games, 'game')} of ${kind} (rules ${rules})`),
  );
}

/** Why a history does not pass. Nothing, if it does. */
export function failureLines(
  subject: string,
  report: AuditReport,
  checker: string,
  { allowUnchecked }: { allowUnchecked?: boolean },
): string[] {
  if (!report.ok) return problemLines(subject, report);
  if (!report.unchecked || allowUnchecked) return [];
  return [
    `FAILED: ${subject} has games that could not be checked: ${uncheckedGames(report)}.`,
    `  Its chain, seeds, bids and payments are sound. Give ${checker} their modules with --games, or add --allow-unchecked.`,
  ];
}

/** What a sound history proves, and what it leaves open. */
export function proofLines(report: AuditReport, receipts: HeldReceipt[]): string[] {
  const { head, openGames, debugGames, unchecked, cancelledForRules } = report;
  const anchored = Math.max(
    0,
    ...receipts.map((held) =>
      'hash' in held ? held.position : (parseCheckpoint(held.checkpoint)?.size ?? 0),
    ),
  );
  const lines = [
    unchecked
      ? 'Proven: the hash chain is whole, and every seed, bid and change of points follows the rules.'
      : 'Proven: the hash chain is whole, and every draw, move, bid and change of points follows the rules.',
    unchecked !== undefined &&
      `Not proven: the draws, moves and results of ${uncheckedGames(report)}, for want of their rules.`,
    anchored > 0 &&
      `Proven: nothing up to position ${anchored} was rewritten, by ${counted(receipts.length, 'receipt')}.`,
    anchored === 0 &&
      'Not proven: that the history was never rewritten within the rules. That takes an earlier --receipt.',
    anchored > 0 &&
      anchored < head.position &&
      `Not proven: that nothing after position ${anchored} was rewritten within the rules.`,
    openGames > 0 &&
      `Not proven: the draws of ${counted(openGames, 'open game')}. A seed is secret until the end, and a game of one's own is judged only then.`,
    cancelledForRules !== undefined &&
      `Not proven: that the rules were really missing or failed in ${counted(cancelledForRules, 'game')} cancelled for that.`,
    debugGames > 0 &&
      `Not proven: fair play in ${counted(debugGames, 'debug game')}, where organisers could see the secret.`,
    report.withheldNotes !== undefined &&
      `Not shown: ${counted(report.withheldNotes, 'private note')}, which the archive withholds.`,
    report.aheadSeconds !== undefined && aheadSentence(report.aheadSeconds),
    ...report.notices.map(
      ({ code, detail, positions }) => `Notice: ${detail} From position ${positions[0] ?? 0}. [${code}]`,
    ),
    report.noticesLeftOut !== undefined && `Left out: ${counted(report.noticesLeftOut, 'smaller notice')}.`,
    `Keep this receipt for the next check: ${receiptText(head)}`,
  ];
  return lines.filter((line) => line !== false);
}
