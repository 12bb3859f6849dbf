import type { ComponentChildren, JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { awaitedIn } from '../game/awaited.js';
import { Deadline } from '../game/deadline.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice } from '../ui/notice.js';
import { GameRow, seatsTaken } from './game-row.js';
import { useMyGames } from './use-my-games.js';

function stateOf(game: Game, playerId: string): ComponentChildren {
  if (game.status === 'waiting') return seatsTaken(game);
  if (game.toMove.includes(playerId) && game.deadline) return <Deadline at={game.deadline} />;
  return `Waiting for ${awaitedIn(game)}`;
}

export function OpenGames({ playerId }: { playerId: string }): JSX.Element {
  const { link } = useLeague();
  const { data: games = [], error } = useMyGames();
  if (games.length === 0) return <ErrorNotice error={error} />;
  return (
    <Card title="Your open games">
      <ul class="rows">
        {games.map((game) => (
          <GameRow key={game.id} game={game} state={stateOf(game, playerId)}>
            <LinkButton
              look={game.toMove.includes(playerId) ? 'primary' : 'plain'}
              href={link(`games/${game.id}`)}
            >
              {game.toMove.includes(playerId) ? 'Your turn' : 'Watch'}
            </LinkButton>
          </GameRow>
        ))}
      </ul>
    </Card>
  );
}
