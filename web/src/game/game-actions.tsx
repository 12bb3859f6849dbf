import { ArrowRight, Clapperboard, Repeat2, RotateCw, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../../../src/client/index.js';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { earlierBidIn, type Wanted } from '../play/earlier-bid.js';
import { NoPoints } from '../play/no-points.js';
import { useMeans } from '../play/use-means.js';
import { useMyGames } from '../play/use-my-games.js';
import { useSeating } from '../play/use-seating.js';
import { Button, LinkButton } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { NoteField, noteIn } from '../ui/note-field.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { counted } from '../ui/words.js';
import { canBeReplayed } from './replay.js';
import { Resign } from './resign.js';

interface ActionsProps {
  game: Game;
  onChange: (game: Game) => void;
}

function PlayAgain({ game, playerId }: { game: Game; playerId: string }): JSX.Element {
  const { offered, link } = useLeague();
  const seating = useSeating();
  const action = useAction();
  const { kind, dictionary, capacity } = game;
  const { most } = useMeans();
  const bid = Math.min(game.bid, most ?? 0);
  const seats = capacity > 1 ? capacity : undefined;
  const terms = isFirstKind(kind) ? { dictionary } : { terms: game.terms };
  const canBid =
    most !== undefined && (bid > 0 || game.bid === 0) && offered.some((each) => each.kind === kind);
  const invited = game.seats.flatMap((seat) => (seat.playerId === playerId ? [] : seat.playerId));
  const isRematch = seats !== undefined && invited.length === seats - 1;
  const wanted: Wanted = isRematch
    ? { kind, playerId, bid, seats, invited, ...terms }
    : game.queued
      ? { kind, playerId, bid, seats, queued: true, terms: game.terms }
      : { kind, playerId, bid, seats, ...terms };
  const again = (): Promise<Game> => seating.bid(wanted, game);
  const next = earlierBidIn(useMyGames().data ?? [], wanted, game);
  return (
    <>
      {next && (
        <LinkButton look="primary" icon={ArrowRight} href={link(`games/${next.id}`)}>
          {isRematch ? 'Go to the rematch' : 'Go to your next game'}
        </LinkButton>
      )}
      {canBid && !next && (
        <Button look="primary" icon={RotateCw} busy={action.busy} onClick={() => action.run(again)}>
          {isRematch ? 'Rematch' : 'Play again'}
          {bid > 0 && ` for ${counted(bid, 'point')}`}
        </Button>
      )}
      <LinkButton href={link('play')}>Other games</LinkButton>
      {most === 0 && game.bid > 0 && !next && <NoPoints />}
      <ErrorNotice error={action.error} />
    </>
  );
}

function Void({ game, onChange }: ActionsProps): JSX.Element {
  const { api } = useLeague();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button look="quiet" icon={Undo2} onClick={() => setAsking(true)}>
        Void
      </Button>
      {asking && (
        <FormDialog
          title="Void this game?"
          confirm="Void the game"
          danger
          onClose={() => setAsking(false)}
          onSubmit={(entries) =>
            api.voidGame(game.id, { ...noteIn(entries), partial: entries.ticked('partial') }).then(onChange)
          }
        >
          <p>Its points and counts are reversed. The game and your reason stay in the history.</p>
          <NoteField about="this game’s players" />
          <CheckField
            label="Take back only what is there"
            hint="For when the points are spent, or a player has been removed."
            name="partial"
          />
        </FormDialog>
      )}
    </>
  );
}

export function GameActions(props: ActionsProps): JSX.Element {
  const { league, may, playerId, playAs, link } = useLeague();
  const { status, seats, toMove, deadline, sides, tournament } = props.game;
  const mine = seats.find((seat) => seat.playerId === playerId);
  const awaited = seats.find((seat) => toMove.includes(seat.playerId) && seat !== mine);
  return (
    <div class="actions centred">
      {may.organise && awaited && !sides && (
        <Button look="primary" icon={Repeat2} onClick={() => playAs(awaited.playerId)}>
          <span class="clip">Play as {awaited.name}</span>
        </Button>
      )}
      {tournament && (
        <LinkButton look={deadline ? 'quiet' : 'primary'} href={link(`tournaments/${tournament}`)}>
          The tournament
        </LinkButton>
      )}
      {mine && !deadline && !league.closed && !sides && !tournament && (
        <PlayAgain game={props.game} playerId={mine.playerId} />
      )}
      {canBeReplayed(props.game) && (
        <LinkButton look="quiet" icon={Clapperboard} href={link(`games/${props.game.id}`, { turn: '1' })}>
          Replay
        </LinkButton>
      )}
      {mine && !sides && <Resign {...props} seat={mine} />}
      {props.game.untaken?.map(({ playerId: id, points }) => (
        <Notice key={id} tone="warning">
          {counted(points, 'point')} could not be taken back from{' '}
          <bdi>{seats.find((seat) => seat.playerId === id)?.name}</bdi>.
        </Notice>
      ))}
      {may.organise && status === 'finished' && <Void {...props} />}
    </div>
  );
}
