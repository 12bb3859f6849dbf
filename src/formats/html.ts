import { createHash } from 'node:crypto';
import escapeHtml from 'escape-html';
import { oneLine } from '../domain/wording.js';

/** Markup of our own. Anything else that goes into `markup` is text, and stays so. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'object') return part.map(textOf).join('');
  if (typeof part === 'number') return part.toLocaleString('en');
  return part ? escapeHtml(oneLine(part)) : '';
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, string, index) => text + textOf(parts[index - 1]) + string));
}

/** A page that runs nothing and fetches nothing, but for a `script` of our own, which may ask the page's origin. */
export function plainPage(
  title: string,
  style: string,
  body: Markup,
  { head, script }: { head?: Markup; script?: string } = {},
): string {
  const allowance =
    script &&
    new Markup(
      `; connect-src 'self'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${allowance}">
<meta name="viewport" content="width=device-width, initial-scale=1">${head}
<title>${title}</title><style>${new Markup(style)}</style>${script && markup`<script>${new Markup(script)}</script>`}</head>
<body>${body}</body></html>
`.text;
}
