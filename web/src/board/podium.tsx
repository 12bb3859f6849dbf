import type { JSX } from 'preact';
import { Avatar } from '../ui/avatar.js';
import type { BoardRow } from './board-choice.js';
import { figureOn } from './points.js';
import type { ScoreBoard } from '../scores/score-words.js';

/** It repeats the table's first rows, so screen readers skip it. */
export function Podium({ players, scores }: { players: BoardRow[]; scores?: ScoreBoard }): JSX.Element {
  return (
    <div class="podium" aria-hidden="true">
      {players.map((player, place) => (
        <div key={place} class="place" data-rank={player.rank}>
          <Avatar {...player} />
          <bdi class="clip">{player.name}</bdi>
          <div class="step">
            <b>{player.rank}</b>
            <span class="clip">{figureOn(scores, player.points)}</span>
          </div>
        </div>
      ))}
    </div>
  );
}
