import type { JSX } from 'preact';
import type { Game, Page } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfPlayer } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';
import { earlyEndOf } from '../game/early-end.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { signed } from '../ui/words.js';
import { GameRow } from './game-row.js';

const LATEST_GAMES = 3;

/** Those of the player's latest games that may have ended while they were away. */
export function EndedEarly({ playerId }: { playerId: string }): JSX.Element | null {
  const { api, link } = useLeague();
  const latest: Read<Page<Game>> = useRead(
    'latest games',
    () => api.games({ playerId, limit: LATEST_GAMES }),
    [playerId],
    eventsOfPlayer(playerId, ({ type }) => {
      if (type === 'GameCancelled' || type === 'SeatForfeited' || type === 'SeatLeft') return true;
      // Other events matter only where they may end a game that somebody has left, or take one off this list.
      const isOfNote = ({ status, seats }: Game): boolean =>
        status === 'cancelled' || seats.some(({ forfeited }) => forfeited);
      return latest.data?.items.some(isOfNote) ?? true;
    }),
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
