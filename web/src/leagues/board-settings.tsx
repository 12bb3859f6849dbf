import type { JSX } from 'preact';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { type OpenLeague, useLeague } from '../data/league.js';
import { SelectField } from '../ui/fields.js';
import { timeZones } from './time-zones.js';
import type { SettingsDraft } from './use-settings-draft.js';

/** Of the league whose settings these are, which may be a new one and not the open one. */
export type BoardsOfLeague = Pick<OpenLeague, 'scoreBoards' | 'scoresOnly'>;

export function BoardSettings({
  shown,
  edit,
  scoreBoards,
  scoresOnly,
}: SettingsDraft & BoardsOfLeague): JSX.Element {
  const { kinds, titles } = useLeague();
  const rated = scoresOnly
    ? []
    : [...kinds.filter(({ kind, seats }) => kind === 'code-break' || seats.max > 1), ...shown.outsideGames];
  const boards = new Map([
    [shown.homeBoard, titleOf(shown.homeBoard, titles)],
    [POINTS_BOARD, scoresOnly ? 'The first board' : 'Points'],
    ...rated.map(({ kind, title }) => [kind, `Ratings: ${title}`] as const),
    ...scoreBoards.map((board) => [board.board, board.title] as const),
  ]);
  return (
    <>
      <SelectField
        label="The board to open on"
        value={shown.homeBoard}
        options={[...boards]}
        onChange={(homeBoard) => edit({ homeBoard })}
      />
      <SelectField
        label="Time zone"
        hint="For dates, and for when a day, a week or a month turns."
        value={shown.timeZone}
        options={[...new Set([shown.timeZone, ...timeZones()])].map((zone) => [zone, zone])}
        onChange={(timeZone) => edit({ timeZone })}
      />
    </>
  );
}
