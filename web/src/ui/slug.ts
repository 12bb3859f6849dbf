import { wordsOf } from '../../../src/domain/players/names.js';

export function slugOf(title: string): string {
  return wordsOf(title)
    .join('-')
    .replace(/[^a-z0-9-]/g, '')
    .replace(/-+/g, '-')
    .slice(0, 64)
    .replace(/^-|-$/g, '');
}
