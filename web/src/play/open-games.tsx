import type { ComponentChildren, JSX } from 'preact';
import type { Game, Player } from '../../../src/client/index.js';
import { gameIdOf } from '../../../src/rules/events.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { titleOf } from '../../../src/rules/wording.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { awaitedIn } from '../game/awaited.js';
import { stakesOf } from '../game/stakes.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice } from '../ui/notice.js';
import { fromNow } from '../ui/words.js';
import { GameArt } from './game-art.js';
import { useSeating } from './use-seating.js';

const JOINABLE_LISTED = 20;

function stateOf(game: Game, playerId: string): string {
  if (game.status === 'waiting') return `${game.seats.length} of ${game.capacity} seats taken`;
  if (game.toMove.includes(playerId) && game.deadline) return `time runs out ${fromNow(game.deadline)}`;
  return `waiting for ${awaitedIn(game)}`;
}

function GameRow(props: { game: Game; playerId: string; children: ComponentChildren }): JSX.Element {
  const { game, playerId } = props;
  const { titles } = useLeague();
  const others = game.seats.filter((seat) => seat.playerId !== playerId).map(({ name }) => name);
  return (
    <li class="row">
      <GameArt kind={game.kind} />
      <span class="grow">
        <b>
          {titleOf(game.kind, titles)}
          {others.length > 0 && ` with ${others.join(', ')}`}
        </b>
        <small>
          {stakesOf(game)} · {stateOf(game, playerId)}
        </small>
      </span>
      {props.children}
    </li>
  );
}

/** The player's unfinished games, those that wait for them first, and the games that they could join. */
export function OpenGames({ player }: { player: Player }): JSX.Element {
  const { api, league, link } = useLeague();
  const { id: playerId, available = 0 } = player;
  const seating = useSeating();
  const joining = useAction();
  const games = useRead(
    'open games',
    async () => {
      const limit = LIMITS.openGamesPerPlayer;
      const [playing, waiting, anyones] = await Promise.all([
        api.games({ playerId, status: 'playing', limit }),
        api.games({ playerId, status: 'waiting', limit }),
        api.games({ status: 'waiting', limit: JOINABLE_LISTED }),
      ]);
      const mine = [...playing.items, ...waiting.items].sort(
        (a, b) => Number(b.toMove.includes(playerId)) - Number(a.toMove.includes(playerId)),
      );
      return {
        mine,
        joinable: anyones.items.filter(({ seats }) => seats.every((seat) => seat.playerId !== playerId)),
      };
    },
    [playerId],
    (event) => gameIdOf(event) !== undefined,
  );
  const { mine = [], joinable = [] } = games.data ?? {};
  return (
    <>
      <ErrorNotice error={games.error ?? joining.error} />
      {mine.length > 0 && (
        <Card title="Your open games">
          <ul class="rows">
            {mine.map((game) => (
              <GameRow key={game.id} game={game} playerId={playerId}>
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
      )}
      {joinable.length > 0 && !league.closed && (
        <Card title="Looking for players">
          <ul class="rows">
            {joinable.map((game) => (
              <GameRow key={game.id} game={game} playerId={playerId}>
                <Button
                  look="primary"
                  disabled={game.bid > available}
                  onClick={() => joining.run(() => seating.join(game, playerId))}
                >
                  {game.bid > available ? 'Too few points' : 'Join'}
                </Button>
              </GameRow>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
