import { useMemo } from 'preact/hooks';
import { VerifierKey } from '../../../src/proofs/checkpoint.js';
import { NOBLE } from '../../../src/proofs/noble.js';
import { useLeague } from '../data/league.js';
import { keptOf } from '../data/witnessing.js';

/** The key that this browser first saw, whatever the service says now. */
export function useLeagueKey(): { verifierKey: string; fingerprint: string } {
  const { league } = useLeague();
  const { verifierKey } = keptOf(league.slug) ?? league;
  const digits = useMemo(() => VerifierKey.parse(NOBLE, verifierKey)?.fingerprint ?? '', [verifierKey]);
  return { verifierKey, fingerprint: digits.replace(/.{4}(?=.)/g, '$& ') };
}
