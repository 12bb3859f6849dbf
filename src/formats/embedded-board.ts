import { markup, plainPage } from './html.js';

const REFRESH_SECONDS = 15;

const STYLE = `:root{color-scheme:light dark;font:16px/1.4 system-ui,sans-serif}body{margin:.75rem}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}caption{padding:.4rem;font-weight:700;text-align:start}
th,td{padding:.4rem;border-top:1px solid #8884;text-align:end}th{font-size:.8em;font-weight:400}
:is(th,td):nth-child(2){width:100%;text-align:start;overflow-wrap:anywhere}td:last-child{font-weight:700}`;

/** For another site's frame. It runs nothing, so it can use no key, and a click on it can do nothing. */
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
  return plainPage(title, STYLE, body, markup`<meta http-equiv="refresh" content="${REFRESH_SECONDS}">`);
}
