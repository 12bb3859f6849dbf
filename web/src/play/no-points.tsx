import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { usePlayingAs } from '../data/use-playing-as.js';
import { Notice } from '../ui/notice.js';
import { anyOf } from '../ui/words.js';
import { useNextTopUp } from './use-next-top-up.js';

/** What a player with nothing to bid can do. */
export function NoPoints(): JSX.Element {
  const { offered } = useLeague();
  const { points = 0, available = 0 } = usePlayingAs().data ?? {};
  const canTopUp = useNextTopUp() === null;
  const friendlies = anyOf(offered.filter(({ seats }) => seats.max > 1).map(({ title }) => title));
  return (
    <Notice>
      {points > available
        ? 'All your points are held in open games. Finish one to bid again.'
        : `You have no points to bid. ${canTopUp ? 'You can top up under Play, once a day' : 'Ask an organiser, who can give you some'}.`}{' '}
      {friendlies && `A friendly game of ${friendlies} costs nothing.`}
    </Notice>
  );
}
