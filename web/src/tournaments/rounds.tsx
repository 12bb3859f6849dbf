import { Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Pager } from '../ui/pager.js';
import { PairingControls } from './pairing-controls.js';
import { absentFrom, boardName, coloursOf, isGame, nameIn, pointsText, roundName } from './use-tournament.js';

interface RoundsProps {
  tournament: Tournament;
  /** On the projector, which has no links, buttons or byes in a bracket. */
  projected?: boolean;
}

export function PairingBox(props: RoundsProps & { pairing: TournamentPairing }): JSX.Element {
  const { tournament, pairing, projected } = props;
  const { link, playerId } = useLeague();
  const { board, playerIds, points, gameIds, decided } = pairing;
  const colours = isGame(pairing) ? coloursOf(tournament) : undefined;
  return (
    <li class={playerIds.includes(playerId ?? '') && !projected ? 'pairing own' : 'pairing'}>
      {isGame(pairing) && (
        <span class="board-number">
          <span class="unseen">{boardName(tournament)} </span>
          {board}
        </span>
      )}
      <div class="grow">
        {playerIds.length === 0 && <p class="muted">{decided ? 'Nobody' : 'To come'}</p>}
        {playerIds.map((id, side) => (
          <p key={id} class={decided && (points[side] ?? 0) < Math.max(...points) ? 'muted' : undefined}>
            {colours && (
              <span class="colour" data-colour={colours[side]} role="img" aria-label={colours[side]} />
            )}
            <bdi class="grow">{nameIn(tournament, id)}</bdi>
            {pairing.gone?.includes(id) && <small>Withdrew</small>}
            <b>{isGame(pairing) ? pointsText(tournament, pairing, side) : 'Bye'}</b>
          </p>
        ))}
        {!projected && (
          <div class="actions">
            <PairingControls tournament={tournament} pairing={pairing} />
            {gameIds.map((id, index) => (
              <a key={id} href={link(`games/${id}`)}>
                {gameIds.length > 1 ? `Game ${index + 1}` : 'The game'}
              </a>
            ))}
          </div>
        )}
      </div>
    </li>
  );
}

/** The most pairings that one column of the projector holds. */
export const PROJECTED_ROWS = 8;

export function Bracket(props: RoundsProps): JSX.Element {
  const { tournament, projected } = props;
  const { rounds, plannedRounds = 0 } = tournament;
  const columns = Array.from({ length: plannedRounds }, (_, index) => {
    const pairings = rounds[index]?.pairings.filter((pairing) => !projected || isGame(pairing));
    return { round: index + 1, pairings, size: pairings?.length ?? 2 ** (plannedRounds - index - 1) };
  }).filter(({ size }) => !projected || size <= PROJECTED_ROWS);
  return (
    <div class="bracket" tabIndex={0} role="group" aria-label="Bracket">
      {columns.map(({ round, pairings, size }) => (
        <section key={round} class={pairings ? undefined : 'roomy-only'}>
          <h3>{roundName(tournament, round)}</h3>
          <ul>
            {pairings?.map((pairing, place) => <PairingBox key={place} {...props} pairing={pairing} />) ??
              Array.from({ length: size }, (_, place) => (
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

export function Absent({ tournament, round }: { tournament: Tournament; round: number }): JSX.Element | null {
  const names = absentFrom(tournament, round).map(({ playerId }) => nameIn(tournament, playerId));
  return names.length > 0 ? <p class="muted">Absent: {listed(names)}</p> : null;
}

/** A knockout's bracket, or else one round at a time: the latest, unless another is chosen. */
export function Rounds({ tournament }: { tournament: Tournament }): JSX.Element {
  const { link } = useLeague();
  const { label, format, rounds } = tournament;
  const [shown = rounds.length, setShown] = useState<number>();
  const turnTo =
    (round: number): (() => void) =>
    () =>
      setShown(round === rounds.length ? undefined : round);
  const print = (
    <LinkButton icon={Printer} href={link(`tournaments/${label}`, { sheet: String(shown) })}>
      Print the pairings
    </LinkButton>
  );
  if (format === 'knockout')
    return (
      <Card title="Bracket" aside={print}>
        <Bracket tournament={tournament} />
      </Card>
    );
  const unfinished = rounds.findIndex(({ pairings }) => pairings.some(({ decided }) => !decided)) + 1;
  return (
    <Card
      title={`Round ${shown}`}
      lead={
        unfinished > 0 && unfinished < shown
          ? `Round ${unfinished} still waits for a result.`
          : rounds[shown - 1]?.byHand && 'Paired by hand.'
      }
      aside={print}
    >
      <ul class="pairings" aria-label={`Round ${shown}`}>
        {rounds[shown - 1]?.pairings.map((pairing) => (
          <PairingBox
            key={`${shown} ${pairing.playerIds.join()}`}
            tournament={tournament}
            pairing={pairing}
          />
        ))}
      </ul>
      <Absent tournament={tournament} round={shown} />
      <Pager
        back={shown > 1 ? turnTo(shown - 1) : undefined}
        forward={shown < rounds.length ? turnTo(shown + 1) : undefined}
      >
        Round {shown}
      </Pager>
    </Card>
  );
}
