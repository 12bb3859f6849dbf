import type { JSX } from 'preact';
import type { Tournament } from '../../../src/client/index.js';
import { figureText, scoreText } from '../../../src/domain/tournaments/shares.js';
import { tieBreaksOf } from '../../../src/domain/tournaments/standings.js';
import { useLeague } from '../data/league.js';
import { Avatar } from '../ui/avatar.js';

const SHORT_NAMES: Partial<Record<string, string>> = {
  buchholz: 'BH',
  sonnebornBerger: 'SB',
  roundReached: 'Round',
};

interface StandingsProps {
  tournament: Tournament;
  most?: number;
  /** It has only part of the screen's width. */
  narrow?: boolean;
}

/** Where there is room, a round robin's is a cross-table: what each row took from each column. */
export function StandingsTable({ tournament, most, narrow }: StandingsProps): JSX.Element {
  const { link, playerId: own } = useLeague();
  const { format, rounds, standings } = tournament;
  const hasRoom = !narrow && standings.length <= (most ?? Infinity);
  const opponents = format === 'round-robin' && rounds.length > 0 && hasRoom ? standings : [];
  const taken = new Map(
    rounds
      .flatMap(({ pairings }) => pairings)
      .flatMap(({ playerIds, points, decided }) =>
        playerIds.map(
          (id, side) =>
            [`${id} ${playerIds[1 - side] ?? ''}`, decided ? scoreText(points[side] ?? 0) : '…'] as const,
        ),
      ),
  );
  return (
    <div class="standings" tabIndex={0} role="group" aria-label="Standings">
      <table>
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col" class="wide">
              Player
            </th>
            {opponents.map(({ playerId, name }) => (
              <th key={playerId} scope="col" class="crossing roomy-only" title={name}>
                <Avatar id={playerId} name={name} />
                <span class="unseen">{name}</span>
              </th>
            ))}
            <th scope="col" class="number">
              Score
            </th>
            {Object.entries(tieBreaksOf(tournament)).map(([field, name]) => (
              <th key={name} scope="col" class="number">
                <abbr title={name}>{SHORT_NAMES[field] ?? name}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.slice(0, most).map(({ playerId, name, rank, score, tieBreaks, withdrawn }) => (
            <tr key={playerId}>
              <td>
                <span class="rank" data-rank={rounds.length > 0 ? rank : undefined}>
                  {rounds.length > 0 ? rank : '–'}
                </span>
              </td>
              <th scope="row" class="wide">
                <a class="who" href={link(`players/${playerId}`)}>
                  <Avatar id={playerId} name={name} />
                  <bdi class="name">{name}</bdi>
                  {playerId === own && <span class="tag">You</span>}
                  {withdrawn && <span class="muted">Withdrew</span>}
                </a>
              </th>
              {opponents.map((other) => (
                <td
                  key={other.playerId}
                  class={`crossing roomy-only ${other.playerId === playerId ? 'self' : ''}`}
                >
                  {taken.get(`${playerId} ${other.playerId}`)}
                </td>
              ))}
              <td class="number points">{scoreText(score)}</td>
              {tieBreaks.map((figure, index) => (
                <td key={index} class="number muted">
                  {figureText(figure)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
