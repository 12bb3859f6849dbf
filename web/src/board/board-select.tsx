import type { JSX } from 'preact';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { goTo } from '../data/address.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { useHomeBoard } from './board-choice.js';

/** The label and the name of each of the league's boards, with the one that is shown. */
export function useBoards(shown: string): [board: string, name: string][] {
  const { api, league, titles, scoreBoards } = useLeague();
  const listed = useRead('boards', () => api.boards(), []).data?.items ?? [];
  const showsPoints = useShowsPoints();
  const all = new Set([
    useHomeBoard(),
    ...[...listed, ...scoreBoards].map(({ board }) => board),
    ...league.outsideGames.map(({ kind }) => kind),
    shown,
  ]);
  return [...all]
    .filter((board) => board !== POINTS_BOARD || showsPoints)
    .map((board) => [board, board === POINTS_BOARD ? 'Points' : titleOf(board, titles)]);
}

interface SelectProps {
  boards: [board: string, name: string][];
  shown: string;
  linkTo: (board: string) => string;
}

/** For where chips would take too much room. */
export function BoardSelect({ boards, shown, linkTo }: SelectProps): JSX.Element {
  return (
    <select
      class="board-select"
      aria-label="Board"
      value={shown}
      onChange={({ currentTarget }) => goTo(linkTo(currentTarget.value))}
    >
      {boards.map(([board, name]) => (
        <option key={board} value={board}>
          {name}
        </option>
      ))}
    </select>
  );
}
