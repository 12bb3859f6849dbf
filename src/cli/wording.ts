import type { Receipt } from '../client/index.js';

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;
}

export function listed(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** In the form that `--receipt` takes. */
export function receiptText({ position, hash }: Receipt): string {
  return `${position}:${hash}`;
}

export function instantText(at: string): string {
  return at.replace(/\.\d+Z$/, 'Z');
}

/** The service names its query parameters where it shows a way out. Here they are flags. */
export function withFlags(message: string): string {
  return message
    .replace(/(?<![\w"-])columns=(?=[a-z])/g, '--columns ')
    .replace(
      /(?<![\w"-])(name|id|group|points)Column(=?)/g,
      (_, role: string, sign: string) => `--${role}-column${sign && ' '}`,
    )
    .replace(/(?<![\w"-])skipLines/g, '--skip-lines')
    .replace(/(?<=with )(encoding|sheet)\b/g, '--$1')
    .replace(/(?<![\w"-])(skip|update)Existing(=true)?/g, '--$1-existing');
}
