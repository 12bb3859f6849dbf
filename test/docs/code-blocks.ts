import { ROOT, textOf } from '../support/cli.js';

export function codeBlocks(page: string, language?: string) {
  const blocks = [...textOf(ROOT, page).matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.filter(([, tag]) => !language || tag === language).map(([, , code]) => code);
}

export function codeBlock(page: string, holding: string) {
  return codeBlocks(page).find((code) => code.includes(holding))!;
}
