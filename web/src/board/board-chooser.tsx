import { CalendarDays, Swords, UsersRound, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { POINTS_BOARD } from '../../../src/rules/standing.js';
import { titleOf } from '../../../src/rules/wording.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useHas } from '../data/use-has.js';
import { useRead } from '../data/use-read.js';
import type { BoardChoice } from './board-choice.js';

/** The league's other boards. It is not there at all while points are the only one. */
export function BoardChooser({
  choice,
  at,
  hasGroups,
}: {
  choice: BoardChoice;
  at?: string;
  hasGroups: boolean;
}): JSX.Element | null {
  const { api, league, titles, link } = useLeague();
  const rated = useRead('boards', () => api.boards(), []).data?.items ?? [];
  const [hasSeasons, hasTournaments] = [useHas('SeasonScheduled'), useHas('TournamentCreated')];
  const { kind = POINTS_BOARD, group } = choice;
  const all = [
    league.homeBoard,
    ...rated.map(({ board }) => board),
    ...league.outsideGames.map((game) => game.kind),
    kind,
  ];
  const showsPoints = useShowsPoints();
  const boards = [...new Set(all)].filter((board) => board !== POINTS_BOARD || showsPoints);
  if (boards.length < 2 && !hasGroups && !hasSeasons && !hasTournaments && !group) return null;
  return (
    <nav class="tabs" aria-label="Boards">
      {boards.map((board) => (
        <a
          key={board}
          class="chip"
          href={link('', { at, group, board })}
          aria-current={board === kind && 'page'}
        >
          {board === POINTS_BOARD ? 'Points' : titleOf(board, titles)}
        </a>
      ))}
      {group && (
        <a
          class="chip"
          href={link('', { ...choice.params, at, group: undefined })}
          aria-label={`${group}: show everybody`}
        >
          <bdi>{group}</bdi> <X />
        </a>
      )}
      {hasGroups && (
        <a class="chip" href={link('groups', { board: kind, at })}>
          <UsersRound /> Groups
        </a>
      )}
      {hasSeasons && (
        <a class="chip" href={link('seasons')}>
          <CalendarDays /> Seasons
        </a>
      )}
      {hasTournaments && (
        <a class="chip" href={link('tournaments')}>
          <Swords /> Tournaments
        </a>
      )}
    </nav>
  );
}
