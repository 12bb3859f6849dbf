import type { JSX } from 'preact';
import { playerIdsOf } from '../../../src/rules/events.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { earlyEndOf } from '../game/early-end.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { signed } from '../ui/words.js';
import { GameRow } from './game-row.js';

const LATEST_GAMES = 3;

/** Those of the player's latest games that may have ended while they were away. */
export function EndedEarly({ playerId }: { playerId: string }): JSX.Element | null {
  const { api, link } = useLeague();
  const latest = useRead(
    'latest games',
    () => api.games({ playerId, limit: LATEST_GAMES }),
    [playerId],
    (event) => event.type === 'GameCancelled' || playerIdsOf(event).includes(playerId),
  );
  const rows = (latest.data?.items ?? []).flatMap((game) => {
    const end = earlyEndOf(game, playerId);
    if (end === undefined) return [];
    const delta = game.seats.find((seat) => seat.playerId === playerId)?.delta;
    return (
      <GameRow key={game.id} game={game} state={delta ? `${end}: ${signed(delta)}` : end}>
        <LinkButton href={link(`games/${game.id}`)}>See</LinkButton>
      </GameRow>
    );
  });
  if (rows.length === 0) return null;
  return (
    <Card title="Ended early">
      <ul class="rows">{rows}</ul>
    </Card>
  );
}
