import type { JSX } from 'preact';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Notice } from '../ui/notice.js';
import { PairingControls } from './pairing-controls.js';
import { absentFrom, coloursOf, isGame, nameIn } from './use-tournament.js';

interface OwnProps {
  tournament: Tournament;
  playerId: string;
}

/** Why a player has no game to play now. */
function restOf({ tournament, playerId }: OwnProps, pairing?: TournamentPairing): string {
  const { format, rounds, plannedRounds, hold, standings } = tournament;
  const next =
    rounds.length === plannedRounds
      ? 'This is the last round.'
      : `The next round opens when ${hold ? 'the organiser says so' : 'the others have finished'}.`;
  if (format === 'knockout' && !(pairing && goesOn(standings, pairing, playerId)))
    return 'You are out of this tournament.';
  if (pairing) return `${isGame(pairing) ? 'Your part in this round is over.' : 'You have a bye.'} ${next}`;
  const isAbsent = absentFrom(tournament, rounds.length).some((absent) => absent.playerId === playerId);
  return `${isAbsent ? 'You are absent from this round.' : 'You are not paired in this round.'} ${next}`;
}

/** Who goes on from a knockout's pairing. After a tie, the standings have the one who does above the other. */
function goesOn(standings: Tournament['standings'], pairing: TournamentPairing, playerId: string): boolean {
  const side = pairing.playerIds.indexOf(playerId);
  const [own = 0, other = 0] = [pairing.points[side], pairing.points[1 - side]];
  if (!isGame(pairing) || own !== other) return !isGame(pairing) || own > other;
  return (
    own > 0 && standings.find((each) => pairing.playerIds.includes(each.playerId))?.playerId === playerId
  );
}

/** An entrant's board, colour and opponent. */
export function OwnGame(props: OwnProps): JSX.Element | null {
  const { tournament, playerId } = props;
  const { format, status, outside, rounds, standings } = tournament;
  const { link } = useLeague();
  const isIn = standings.some((standing) => standing.playerId === playerId && !standing.withdrawn);
  if (status !== 'running' || !isIn) return null;
  const own = rounds.map(({ pairings }) => pairings.find(({ playerIds }) => playerIds.includes(playerId)));
  const round = own.findLastIndex((pairing) => pairing && !pairing.decided) + 1;
  const pairing = own[round - 1];
  if (!pairing)
    return <Notice>{restOf(props, format === 'knockout' ? own.findLast(Boolean) : own.at(-1))}</Notice>;
  const side = pairing.playerIds.indexOf(playerId);
  const colour = coloursOf(tournament)?.[side];
  const gameId = pairing.gameIds.at(-1);
  const place = `Board ${pairing.board} · ${colour ? `You have ${colour}` : `You move ${side === 0 ? 'first' : 'second'}`}`;
  return (
    <Card
      title={`You play ${nameIn(tournament, pairing.playerIds[1 - side])}`}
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
