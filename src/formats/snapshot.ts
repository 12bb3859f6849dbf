import { createHash } from 'node:crypto';
import type { Tally } from '../domain/players/standing.js';
import { playersTxtEntry } from './players-txt.js';

/** The SHA-256 of a board's players.txt with ids in place of names, which an erasure leaves as it is. */
export function boardDigest(rows: Iterable<Tally & { id: string }>): string {
  const digest = createHash('sha256');
  for (const row of rows) digest.update(playersTxtEntry({ ...row, name: row.id }));
  return digest.digest('hex');
}
