import { stat } from 'node:fs/promises';
import { type Header, parseArchiveLine } from '../formats/archive.js';
import { lineBatches } from '../verifier/archive-file.js';
import { listed } from './wording.js';

/** The header of each league in a backup. None if there is no such file, or it is no backup. */
async function leaguesIn(path: string): Promise<Header[]> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return [];
  const headers: Header[] = [];
  for await (const lines of lineBatches(path)) {
    for (const line of lines) {
      const record = line.startsWith('{"record":"header"') ? parseArchiveLine(line) : '';
      if (typeof record !== 'string' && record.record === 'header' && record.format === 'playledger-backup')
        headers.push(record);
      else if (headers.length === 0) return [];
    }
  }
  return headers;
}

/** Refuses to replace the backup at `path` with one that lacks a league of it, or ends earlier in one. */
export async function checkNothingIsLost(path: string, replacement: readonly Header[]): Promise<void> {
  const positions = new Map(replacement.map(({ league, head }) => [league, head.position]));
  const lost = (await leaguesIn(path)).filter(
    ({ league, head }) => head.position > (positions.get(league) ?? 0),
  );
  if (lost.length === 0) return;
  throw new Error(
    `No backup was made: ${path} holds history of ${listed(lost.map(({ league }) => league))} that the new one ` +
      'could not restore. Choose another --output, or move that file away.',
  );
}
