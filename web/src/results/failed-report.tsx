import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { recall, remember } from '../data/memory.js';
import { Store, useStore } from '../data/store.js';
import { eventsOfPlayer } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { earlyEndOf } from '../game/early-end.js';
import { useGameName } from '../play/game-row.js';
import { Button } from '../ui/button.js';
import { Notice } from '../ui/notice.js';
import { outcomeOf } from './outcome.js';

const LATEST_GAMES = 5;
const SEEN = 'failed-reports-seen';
const seen = new Store(recall(SEEN)?.split(' ') ?? []);

/** Its reporter needs no more telling that this report does not count. */
export function markSeen({ id }: Game): void {
  seen.set([id, ...seen.value].slice(0, 10 * LATEST_GAMES));
  remember(SEEN, seen.value.join(' '));
}

function Failure({ game }: { game: Game }): JSX.Element {
  return (
    <Notice tone="warning">
      <p>
        Your report of {useGameName(game)} ({outcomeOf(game)}) does not count. {earlyEndOf(game, undefined)}.
      </p>
      <Button onClick={() => markSeen(game)}>Got it</Button>
    </Notice>
  );
}

/** Tells a player, on whichever screen they are, of a report of theirs that was rejected or ran out. */
export function FailedReport({ playerId }: { playerId: string }): JSX.Element | null {
  const { api } = useLeague();
  const seenIds = useStore(seen);
  const game = useRead(
    'latest reports',
    () => api.games({ playerId, limit: LATEST_GAMES }),
    [playerId],
    eventsOfPlayer(playerId, ({ type }) => type === 'GameCancelled'),
  ).data?.items.find(
    ({ id, status, reporterId }) =>
      status === 'cancelled' && reporterId === playerId && !seenIds.includes(id),
  );
  return game ? <Failure game={game} /> : null;
}
