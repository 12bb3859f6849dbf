import type { JSX } from 'preact';
import type { AuditReport, Notice as AuditNotice, NoticeCode } from '../../../src/client/index.js';
import { MOST_SHOWN } from '../../../src/proofs/reports.js';
import { useLeague } from '../data/league.js';
import { counted, figure } from '../ui/words.js';
import { WhatIf } from '../voids/what-if.js';

const TITLES: Record<NoticeCode, string> = {
  'debug-game': 'Debug games',
  'played-for': 'Played for somebody else',
  'points-passed': 'Points passed on',
  rejoined: 'Removed and added again',
  'after-close': 'Changed after closing',
  'improbable-luck': 'Improbable luck',
  'one-sided': 'One-sided games',
};

function whichGames({ length }: string[]): string {
  if (length === MOST_SHOWN) return `its first ${length} games`;
  return length === 1 ? 'this game' : 'these games';
}

function NoticeRow({ code, detail, playerIds, gameIds, positions }: AuditNotice): JSX.Element {
  const { link } = useLeague();
  const links = [
    ...gameIds.map((id, index) => ({ text: `Game ${index + 1}`, href: link(`games/${id}`) })),
    ...(gameIds.length > 0 ? [] : positions).map((position) => ({
      text: `Event ${figure(position)}`,
      href: link('history', { order: 'oldest', from: String(position) }),
    })),
    { text: 'Statement', href: link(`players/${playerIds[0] ?? ''}`) },
  ];
  return (
    <li class="stack notice-row">
      <p>
        <b>{TITLES[code]}.</b> {detail}
      </p>
      <div class="actions">
        {links.map(({ text, href }) => (
          <a key={href} class="chip" href={href}>
            {text}
          </a>
        ))}
      </div>
      {gameIds.length > 0 && (
        <div>
          <WhatIf games={{ gameIds }} which={whichGames(gameIds)} />
        </div>
      )}
    </li>
  );
}

export function NoticeList({ notices, noticesLeftOut }: AuditReport): JSX.Element | null {
  if (notices.length === 0) return null;
  return (
    <div>
      <p class="muted">The rules allow these, and they accuse nobody.</p>
      <ul class="rows" aria-label="Notices">
        {notices.map((notice) => (
          <NoticeRow key={notice.code + notice.playerIds.join()} {...notice} />
        ))}
      </ul>
      {noticesLeftOut !== undefined && (
        <p class="muted">Left out: {counted(noticesLeftOut, 'smaller notice')}.</p>
      )}
    </div>
  );
}
