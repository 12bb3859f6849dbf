import { recall, remember } from '../data/memory.js';

function apply(theme: string | undefined): void {
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
}

apply(recall('theme'));

/** Switching back returns to following the system. */
export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (document.documentElement.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  const chosen = next === system ? undefined : next;
  remember('theme', chosen);
  apply(chosen);
}
