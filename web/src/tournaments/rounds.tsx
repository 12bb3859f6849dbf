import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Pager } from '../ui/pager.js';
import { halves, nameIn } from './use-tournament.js';

interface RoundsProps {
  tournament: Tournament;
  /** Given for a pairing whose result the viewer may enter. */
  entryOf?: (pairing: TournamentPairing) => (() => void) | undefined;
}

function PairingBox({
  tournament,
  pairing,
  entryOf,
}: RoundsProps & { pairing: TournamentPairing }): JSX.Element {
  const { link, playerId } = useLeague();
  const { playerIds, points, gameIds, decided } = pairing;
  const enter = entryOf?.(pairing);
  return (
    <li class={playerIds.includes(playerId ?? '') ? 'pairing own' : 'pairing'}>
      {playerIds.map((id, side) => (
        <p key={id} class={decided && (points[side] ?? 0) < (points[1 - side] ?? 0) ? 'muted' : undefined}>
          <bdi class="clip grow">{nameIn(tournament, id)}</bdi>
          <b>
            {playerIds.length === 1
              ? 'Bye'
              : decided || points.some(Boolean)
                ? halves(points[side] ?? 0)
                : ''}
          </b>
        </p>
      ))}
      <div class="actions">
        {gameIds.map((id, index) => (
          <a key={id} href={link(`games/${id}`)}>
            {gameIds.length > 1 ? `Game ${index + 1}` : 'The game'}
          </a>
        ))}
        {enter && <Button onClick={enter}>Enter the result</Button>}
      </div>
    </li>
  );
}

export function Bracket(props: RoundsProps): JSX.Element {
  const { rounds, plannedRounds = 0 } = props.tournament;
  return (
    <div class="bracket" tabIndex={0} role="group" aria-label="Bracket">
      {Array.from({ length: plannedRounds }, (_, index) => (
        <section key={index}>
          <h3>
            {['Final', 'Semi-finals', 'Quarter-finals'][plannedRounds - index - 1] ?? `Round ${index + 1}`}
          </h3>
          <ul>
            {rounds[index]?.pairings.map((pairing, place) => (
              <PairingBox key={place} {...props} pairing={pairing} />
            )) ??
              Array.from({ length: 2 ** (plannedRounds - index - 1) }, (_, place) => (
                <li key={place} class="pairing muted">
                  To come
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

/** One round at a time, the latest unless another is chosen. */
export function Rounds(props: RoundsProps): JSX.Element {
  const { rounds } = props.tournament;
  const [shown = rounds.length, setShown] = useState<number>();
  const turnTo =
    (round: number): (() => void) =>
    () =>
      setShown(round === rounds.length ? undefined : round);
  return (
    <div>
      <ul class="pairings" aria-label={`Round ${shown}`}>
        {rounds[shown - 1]?.pairings.map((pairing, place) => (
          <PairingBox key={place} {...props} pairing={pairing} />
        ))}
      </ul>
      <Pager
        back={shown > 1 ? turnTo(shown - 1) : undefined}
        forward={shown < rounds.length ? turnTo(shown + 1) : undefined}
      >
        Round {shown}
      </Pager>
    </div>
  );
}
