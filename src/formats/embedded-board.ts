import { markup, type Markup, plainPage } from './html.js';

const REFRESH_SECONDS = 15;

const STYLE = `:root{color-scheme:light dark;font:16px/1.4 system-ui,sans-serif}body{margin:.75rem}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}caption{padding:.4rem;font-weight:700;text-align:start}
th,td{padding:.4rem;border-top:1px solid #8884;text-align:end}th{font-size:.8em;font-weight:400}
:is(th,td):nth-child(2){width:100%;text-align:start;overflow-wrap:anywhere}td:last-child{font-weight:700}`;

/** A frame that reloads while the service is away stays on the browser's error page. So it fetches, and keeps what it has. */
const SCRIPT = `setInterval(async () => {
  try {
    const answer = await fetch(location.href, { headers: { accept: 'text/html' }, signal: AbortSignal.timeout(${REFRESH_SECONDS * 1000}) });
    if (answer.status === 429 || answer.status >= 500) return;
    const main = new DOMParser().parseFromString(await answer.text(), 'text/html').querySelector('main');
    if (main) document.querySelector('main').replaceWith(main);
  } catch {}
}, ${REFRESH_SECONDS * 1000})`;

/** For another site's frame. It uses no key, and a click on it can do nothing. */
function framePage(title: string, body: Markup): string {
  const head = markup`<noscript><meta http-equiv="refresh" content="${REFRESH_SECONDS}"></noscript>`;
  return plainPage(title, STYLE, markup`<main>${body}</main>`, { head, script: SCRIPT });
}

export function embeddedBoard(
  title: string,
  measure: string,
  rows: readonly { rank: number; name: string; figure: string }[],
): string {
  const lines = rows.map(
    ({ rank, name, figure }) =>
      markup`<tr><td>${rank}</td><td><bdi>${name}</bdi></td><td>${figure}</td></tr>`,
  );
  const body = markup`<table><caption>${title}</caption><tr><th>Rank</th><th>Player</th><th>${measure}</th></tr>${lines}</table>`;
  return framePage(title, body);
}

/** Stands in for the board, until there is one to show. */
export function embeddedNotice(text: string): string {
  return framePage('Leaderboard', markup`<p>${text}</p>`);
}
