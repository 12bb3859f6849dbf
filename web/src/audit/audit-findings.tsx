import { ShieldCheck, ShieldX } from 'lucide-preact';
import type { JSX } from 'preact';
import type { AuditReport } from '../../../src/client/index.js';
import { aheadSentence } from '../../../src/formats/sentences.js';
import { useLeague } from '../data/league.js';
import { Figures } from '../ui/figures.js';
import { counted, figure } from '../ui/words.js';

export function AuditFindings({ report, receipts }: { report: AuditReport; receipts: number }): JSX.Element {
  const { link } = useLeague();
  const { ok, problems, head, openGames } = report;
  return (
    <div class={`findings fairness stack ${ok ? 'fair' : 'unfair'}`}>
      <h3>
        {ok ? <ShieldCheck /> : <ShieldX />}
        {ok ? 'Every point is accounted for' : `The audit found ${counted(problems.length, 'problem')}`}
      </h3>
      {ok ? (
        <p>
          The history holds up to event {figure(head.position)}
          {receipts > 0 &&
            `, and agrees with ${receipts === 1 ? 'your receipt' : `your ${receipts} receipts`}`}
          .{openGames > 0 && ' The draws of open games can be checked once they end.'}
        </p>
      ) : (
        <ul class="problems">
          {problems.map(({ position, message }, index) => (
            <li key={index}>
              {position !== undefined && (
                <a href={link('history', { order: 'oldest', from: String(position) })}>
                  Event {figure(position)}
                </a>
              )}{' '}
              {message}
            </li>
          ))}
        </ul>
      )}
      {report.aheadSeconds !== undefined && <p>{aheadSentence(report.aheadSeconds)}</p>}
      <Figures
        figures={{
          Events: figure(report.events),
          Games: figure(report.games),
          'Open games': figure(openGames),
          'Debug games': figure(report.debugGames),
        }}
      />
    </div>
  );
}
