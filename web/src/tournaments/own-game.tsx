import type { JSX } from 'preact';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { seatedAt } from '../../../src/domain/tournaments/records.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Notice } from '../ui/notice.js';
import { PairingControls } from './pairing-controls.js';
import { absentFrom, boardName, coloursOf, isGame, nameIn } from './use-tournament.js';

interface OwnProps {
  tournament: Tournament;
  playerId: string;
}

/** Why a player has no game to play now. */
function restOf({ tournament, playerId }: OwnProps, pairing?: TournamentPairing): string {
  const { format, rounds, plannedRounds, hold } = tournament;
  const next =
    rounds.length === plannedRounds
      ? 'This is the last round.'
      : `The next round opens when ${hold ? 'the organiser says so' : 'the others have finished'}.`;
  if (format === 'knockout' && !(pairing && goesOn(tournament, pairing, playerId)))
    return 'You are out of this tournament.';
  if (pairing) return `${isGame(pairing) ? 'Your part in this round is over.' : 'You have a bye.'} ${next}`;
  const isAbsent = absentFrom(tournament, rounds.length).some((absent) => absent.playerId === playerId);
  return `${isAbsent ? 'You are absent from this round.' : 'You are not paired in this round.'} ${next}`;
}

/** Whether a player goes on from their last pairing of a knockout, which the round that they have reached tells. */
function goesOn({ rounds, standings }: Tournament, pairing: TournamentPairing, playerId: string): boolean {
  const [reached = 0] = standings.find((each) => each.playerId === playerId)?.tieBreaks ?? [];
  return reached > 1 + rounds.findIndex(({ pairings }) => pairings.includes(pairing));
}

/** An entrant's board, colour and opponent. */
export function OwnGame(props: OwnProps): JSX.Element | null {
  const { tournament, playerId } = props;
  const { format, status, outside, rounds, standings } = tournament;
  const { link } = useLeague();
  const isIn = standings.some((standing) => standing.playerId === playerId && !standing.withdrawn);
  if (status !== 'running' || !isIn) return null;
  const own = rounds.map(({ pairings }) => pairings.find(({ playerIds }) => playerIds.includes(playerId)));
  const round =
    own.findLastIndex((pairing) => pairing && !pairing.decided && !pairing.gone?.includes(playerId)) + 1;
  const pairing = own[round - 1];
  if (!pairing)
    return <Notice>{restOf(props, format === 'knockout' ? own.findLast(Boolean) : own.at(-1))}</Notice>;
  const side = pairing.playerIds.indexOf(playerId);
  const colour = coloursOf(tournament)?.[side];
  const gameId = pairing.gameIds.at(-1);
  const seat =
    tournament.seats > 2 ? `You have seat ${side + 1}` : `You move ${side === 0 ? 'first' : 'second'}`;
  const place = `${boardName(tournament)} ${pairing.board} · ${colour ? `You have ${colour}` : seat}`;
  const opponents = seatedAt(pairing).filter((id) => id !== playerId);
  return (
    <Card
      title={`You play ${listed(opponents.map((id) => nameIn(tournament, id)))}`}
      lead={outside ? `Round ${round} · ${place}` : `Round ${round}`}
      aside={
        <div class="actions">
          <PairingControls key={round} tournament={tournament} pairing={pairing} />
          {!outside && gameId && (
            <LinkButton look="primary" href={link(`games/${gameId}`)}>
              Go to the game
            </LinkButton>
          )}
        </div>
      }
    />
  );
}
