import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { counted } from '../ui/words.js';
import { Decline } from './decline.js';
import { GameRow, seatsTaken, useGameName } from './game-row.js';
import { useChallenges } from './use-challenges.js';
import { useMeans } from './use-means.js';
import { useSeating } from './use-seating.js';

const JOINABLE_LISTED = 20;

function StakeDialog(props: { game: Game; playerId: string; onClose: () => void }): JSX.Element {
  const { game, playerId, onClose } = props;
  const seating = useSeating();
  const stake = counted(game.bid, 'point');
  return (
    <FormDialog
      title={`Bid ${stake}?`}
      confirm={`Join for ${stake}`}
      onClose={onClose}
      onSubmit={() => seating.join(game, playerId)}
    >
      <p>
        To join {useGameName(game)}, you bid {stake}. If you lose, your bid is gone.
      </p>
    </FormDialog>
  );
}

/** The list moves as others open and fill games, so a stake is confirmed, for the game that was tapped. */
export function JoinableGames({ playerId }: { playerId: string }): JSX.Element {
  const { api } = useLeague();
  const { most } = useMeans();
  const seating = useSeating();
  const joining = useAction();
  const [tapped, setTapped] = useState<Game>();
  const waiting = useRead(
    'waiting games',
    () => api.games({ status: 'waiting', limit: JOINABLE_LISTED }),
    [],
    { summary: ({ lobby }) => lobby },
  );
  const challenges = useChallenges().data ?? [];
  const games =
    waiting.data?.items.filter(
      ({ seats, queued, invited }) =>
        !queued && !invited && seats.every((seat) => seat.playerId !== playerId),
    ) ?? [];

  function join(game: Game): void {
    setTapped(game);
    if (game.bid === 0) joining.run(() => seating.join(game, playerId));
  }

  const joinButton = (game: Game, text: string): JSX.Element | false =>
    most !== undefined && (
      <Button
        look="primary"
        busy={joining.busy && tapped?.id === game.id}
        disabled={joining.busy || game.bid > most}
        onClick={() => join(game)}
      >
        {game.bid > most ? 'Too few points' : text}
      </Button>
    );

  return (
    <>
      <ErrorNotice error={waiting.error ?? joining.error} />
      {challenges.length > 0 && (
        <Card title="You are challenged">
          <ul class="rows challenges">
            {challenges.map((game) => (
              <GameRow key={game.id} game={game} state={seatsTaken(game)}>
                <span class="actions">
                  <Decline game={game} playerId={playerId} />
                  {joinButton(game, 'Accept')}
                </span>
              </GameRow>
            ))}
          </ul>
        </Card>
      )}
      {games.length > 0 && most !== undefined && (
        <Card title="Looking for players">
          <ul class="rows">
            {games.map((game) => (
              <GameRow key={game.id} game={game} state={seatsTaken(game)}>
                {joinButton(game, 'Join')}
              </GameRow>
            ))}
          </ul>
        </Card>
      )}
      {tapped && tapped.bid > 0 && (
        <StakeDialog game={tapped} playerId={playerId} onClose={() => setTapped(undefined)} />
      )}
    </>
  );
}
