import { CalendarDays, Swords, UsersRound, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { useLeague } from '../data/league.js';
import { useHas } from '../data/use-has.js';
import type { BoardChoice } from './board-choice.js';
import { BoardSelect, useBoards } from './board-select.js';

const MOST_CHIPS = 12;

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
  const { link } = useLeague();
  const [hasSeasons, hasTournaments] = [useHas('SeasonScheduled'), useHas('TournamentCreated')];
  const { kind = POINTS_BOARD, group } = choice;
  const boards = useBoards(kind);
  const linkTo = (board: string): string => link('', { at, group, board });
  if (boards.length < 2 && !hasGroups && !hasSeasons && !hasTournaments && !group) return null;
  return (
    <nav class="tabs" aria-label="Boards">
      {boards.length > MOST_CHIPS ? (
        <BoardSelect boards={boards} shown={kind} linkTo={linkTo} />
      ) : (
        boards.map(([board, name]) => (
          <a key={board} class="chip" href={linkTo(board)} aria-current={board === kind && 'page'}>
            {name}
          </a>
        ))
      )}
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
