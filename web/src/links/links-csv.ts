/** A spreadsheet runs a cell that starts like a formula, also in full-width form, unless a quote mark leads. */
function cell(text: string): string {
  const inert = /^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The byte-order mark makes Excel read it as UTF-8. */
export function linksCsv(links: { holder: string; url: string }[]): string {
  const rows = [['name', 'link'], ...links.map(({ holder, url }) => [holder, url])];
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
