import { ArrowRight, RotateCw } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { isRematchOf, partyOf } from '../../../src/domain/games/guests.js';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Decline } from '../play/decline.js';
import { earlierBidIn, type Wanted } from '../play/earlier-bid.js';
import { NoPoints } from '../play/no-points.js';
import { useChallenges } from '../play/use-challenges.js';
import { useMeans } from '../play/use-means.js';
import { useMyGames } from '../play/use-my-games.js';
import { usePlayers } from '../play/use-players.js';
import { useSeating } from '../play/use-seating.js';
import { Button, LinkButton } from '../ui/button.js';
import { ErrorNotice } from '../ui/notice.js';
import { counted } from '../ui/words.js';

interface AgainProps {
  game: Game;
  playerId: string;
}

const forStake = (bid: number): string => (bid > 0 ? ` for ${counted(bid, 'point')}` : '');

function GoTo({ next, children }: { next: Game; children: string }): JSX.Element {
  const { link } = useLeague();
  return (
    <LinkButton look="primary" icon={ArrowRight} href={link(`games/${next.id}`)}>
      {children}
    </LinkButton>
  );
}

/** The same people again. The service finds their table, and lowers the bid if one cannot pay it. */
function Rematch({ game, playerId, most }: AgainProps & { most?: number }): JSX.Element | null {
  const seating = useSeating();
  const action = useAction();
  // Ids are in the order of time.
  const follows = (later: Game): boolean => later.id > game.id && isRematchOf(game, later);
  const next = useMyGames().data?.find(follows);
  const asked = useChallenges().data?.findLast(follows);
  const others = usePlayers(game.bid > 0 ? partyOf(game).filter((id) => id !== playerId) : [], game.id);
  if (next) return <GoTo next={next}>Go to the rematch</GoTo>;
  if (most === undefined || !others) return null;
  const bid = asked?.bid ?? Math.min(game.bid, most, ...others.map(({ points }) => points));
  const offer = game.seats.length < game.capacity ? 'Challenge again' : 'Rematch';
  return (
    <>
      {asked && (
        <p class="asks" role="status">
          <bdi>{asked.seats[0]?.name}</bdi> asks for a rematch.
        </p>
      )}
      <Button
        look="primary"
        icon={RotateCw}
        busy={action.busy}
        onClick={() => action.run(() => seating.rematch(game, playerId, bid))}
      >
        {offer + (bid === 0 && game.bid > 0 ? ' as a friendly' : forStake(bid))}
      </Button>
      {asked && <Decline game={asked} playerId={playerId} />}
      <ErrorNotice error={action.error} />
    </>
  );
}

/** The same game, against the computer or whoever comes. */
function SameGame({ game, playerId, most }: AgainProps & { most?: number }): JSX.Element | null {
  const seating = useSeating();
  const action = useAction();
  const { kind, dictionary, capacity, queued } = game;
  const bid = Math.min(game.bid, most ?? 0);
  const terms = isFirstKind(kind) && !queued ? { dictionary } : { terms: game.terms };
  const wanted: Wanted = {
    kind,
    playerId,
    bid,
    seats: capacity > 1 ? capacity : undefined,
    queued,
    ...terms,
  };
  const next = earlierBidIn(useMyGames().data ?? [], wanted, game);
  if (next) return <GoTo next={next}>Go to your next game</GoTo>;
  if (most === undefined) return null;
  if (most === 0 && game.bid > 0) return <NoPoints />;
  return (
    <>
      <Button
        look="primary"
        icon={RotateCw}
        busy={action.busy}
        onClick={() => action.run(() => seating.bid(wanted, game))}
      >
        Play again{forStake(bid)}
      </Button>
      <ErrorNotice error={action.error} />
    </>
  );
}

export function PlayAgain({ game, playerId }: AgainProps): JSX.Element {
  const { offered, link } = useLeague();
  const { most } = useMeans();
  const Again = game.capacity > 1 && partyOf(game).length >= game.capacity ? Rematch : SameGame;
  return (
    <>
      <Again
        game={game}
        playerId={playerId}
        most={offered.some(({ kind }) => kind === game.kind) ? most : undefined}
      />
      <LinkButton href={link('play')}>Other games</LinkButton>
    </>
  );
}
