import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { ErrorNotice } from '../ui/notice.js';

export function Decline({ game, playerId }: { game: Game; playerId: string }): JSX.Element {
  const { api } = useLeague();
  const action = useAction();
  return (
    <>
      <Button busy={action.busy} onClick={() => action.run(() => api.declineGame(game.id, playerId))}>
        Decline
      </Button>
      <ErrorNotice error={action.error} />
    </>
  );
}
