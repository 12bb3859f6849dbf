import type { JSX } from 'preact';
import type { Player } from '../../../src/client/index.js';
import { Avatar } from '../ui/avatar.js';
import { figure } from '../ui/words.js';

/** It repeats the table's first rows, so screen readers skip it. */
export function Podium({ players }: { players: Player[] }): JSX.Element {
  return (
    <div class="podium" aria-hidden="true">
      {players.map((player, place) => (
        <div key={place} class="place" data-rank={player.rank}>
          <Avatar {...player} />
          <bdi class="clip">{player.name}</bdi>
          <div class="step">
            <b>{player.rank}</b>
            <span class="clip">{figure(player.points)}</span>
          </div>
        </div>
      ))}
    </div>
  );
}
