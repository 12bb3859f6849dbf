import { Download, ShieldCheck, ShieldQuestionMark, ShieldX } from 'lucide-preact';
import type { JSX } from 'preact';
import type { AuditReport } from '../../../src/client/index.js';
import { aheadSentence, verdictSentence } from '../../../src/domain/sentences.js';
import { titleOf } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { useFeatures } from '../data/use-features.js';
import { Button } from '../ui/button.js';
import { Figures } from '../ui/figures.js';
import { Notice } from '../ui/notice.js';
import { saveJson } from '../ui/save-file.js';
import { counted, figure } from '../ui/words.js';
import { NoticeList } from './notice-list.js';

function Unchecked({ kinds }: { kinds: NonNullable<AuditReport['unchecked']> }): JSX.Element {
  const { titles } = useLeague();
  return (
    <Notice tone="warning">
      The service does not have the rules of these games. Their seeds, bids and payments were checked, but
      their moves and results were taken on trust.
      <ul>
        {kinds.map(({ kind, rules, games }) => (
          <li key={`${kind} ${rules}`}>
            {titleOf(kind, titles)}, version {rules}: {counted(games, 'game')}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function AuditFindings({ report, receipts }: { report: AuditReport; receipts: number }): JSX.Element {
  const { link } = useLeague();
  const { gamesHere, results, points } = useFeatures();
  const unit = points ? 'point' : results ? 'result' : 'score';
  const { ok, problems, evidence, head, openGames, unchecked = [], cancelledForRules = 0 } = report;
  const isUnsure = unchecked.length + report.notices.length > 0;
  const [tone, Icon] = !ok
    ? ['unfair', ShieldX]
    : isUnsure
      ? ['unsure', ShieldQuestionMark]
      : ['fair', ShieldCheck];
  return (
    <div class={`findings fairness stack ${tone}`}>
      <h3>
        <Icon />
        {verdictSentence(report).replace('Every point', `Every ${unit}`)}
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
      {evidence && (
        <Button icon={Download} onClick={() => saveJson('evidence.json', evidence)}>
          Save the evidence
        </Button>
      )}
      <NoticeList {...report} />
      {unchecked.length > 0 && <Unchecked kinds={unchecked} />}
      {cancelledForRules > 0 && (
        <p>
          The service cancelled {counted(cancelledForRules, 'game')} because the rules were missing or failed.
          An audit cannot tell whether that was so.
        </p>
      )}
      {report.aheadSeconds !== undefined && <p>{aheadSentence(report.aheadSeconds)}</p>}
      <Figures
        figures={{
          Events: figure(report.events),
          ...((gamesHere || results) && { Games: figure(report.games) }),
          ...(gamesHere && { 'Open games': figure(openGames) }),
          ...(report.debugGames > 0 && { 'Debug games': figure(report.debugGames) }),
        }}
      />
    </div>
  );
}
