import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { listed } from '../../../src/rules/wording.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { GameRow } from '../play/game-row.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice } from '../ui/notice.js';

function outcomeOf({ sides = [], seats }: Game): string {
  const namesOf = (playerIds: string[]): string =>
    listed(playerIds.map((id) => seats.find((seat) => seat.playerId === id)?.name ?? ''));
  const best = sides.filter(({ place }) => sides.every((other) => other.place >= place));
  return best.length > 1 ? 'A tie' : `${namesOf(best[0]?.playerIds ?? [])} won`;
}

function Pending({ playerId }: { playerId?: string }): JSX.Element | null {
  const { api, link } = useLeague();
  const action = useAction();
  const reports = useRead(
    'reports',
    () => api.games({ status: 'reported', playerId }),
    [playerId],
    eventsOfType('ResultEntered', 'ResultConfirmed', 'GameCancelled'),
  );
  if (!reports.data?.items.length) return null;
  return (
    <Card title="Results to confirm">
      <ErrorNotice error={action.error} />
      <ul class="rows">
        {reports.data.items.map((game) => (
          <GameRow key={game.id} game={game} state={outcomeOf(game)}>
            {(playerId === undefined || game.toMove.includes(playerId)) && (
              <Button
                look="primary"
                disabled={action.busy}
                onClick={() => action.run(() => api.confirmResult(game.id))}
              >
                Confirm
              </Button>
            )}
            <LinkButton href={link(`games/${game.id}`)}>See</LinkButton>
          </GameRow>
        ))}
      </ul>
    </Card>
  );
}

/** The reported results that wait for somebody's word: one player's, or everybody's. */
export function Reports({ playerId }: { playerId?: string }): JSX.Element | null {
  return useLeague().league.outsideGames.length > 0 ? <Pending playerId={playerId} /> : null;
}
