import { randomBytes } from 'node:crypto';
import { sha256 } from '../../proofs/node/hashes.js';

// A league's key names the league, so that finding it takes one lookup in one shard.
const LEAGUE_KEY = /^pl_([a-z0-9-]{1,64})_[0-9a-f]{48}$/;

function randomPart(): string {
  return randomBytes(24).toString('hex');
}

export function newLeagueKey(slug: string): string {
  return `pl_${slug}_${randomPart()}`;
}

export function newAdminKey(): string {
  return `pladmin_${randomPart()}`;
}

export function leagueOfKey(key: string): string | undefined {
  return LEAGUE_KEY.exec(key)?.[1];
}

/** Keys are long and random, so a fast hash is enough. */
export function keyHash(key: string): string {
  return sha256(key);
}
