import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { useLiveness } from '../data/live.js';
import { capitalised } from '../ui/words.js';

export function LiveBadge({ past }: { past?: boolean }): JSX.Element {
  const { league } = useLeague();
  const state = useLiveness();
  return (
    <p class="live-badge" data-state={past ? 'past' : state}>
      {past ? 'In the past' : capitalised(state)}
      {league.closed && !past && ' · League closed'}
    </p>
  );
}
