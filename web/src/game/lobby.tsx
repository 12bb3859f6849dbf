import { UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { awaitedGuests } from '../../../src/domain/games/guests.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { counterpartOf } from '../play/counterpart.js';
import { Decline } from '../play/decline.js';
import { useMeans } from '../play/use-means.js';
import { usePlayers } from '../play/use-players.js';
import { useSeating } from '../play/use-seating.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { Notice } from '../ui/notice.js';
import { PlayerPicker } from '../ui/player-picker.js';
import { counted } from '../ui/words.js';
import { termsOf } from './stakes.js';
import type { TableProps } from './table-props.js';

function Join({ game, busy, move, playerId }: TableProps & { playerId: string }): JSX.Element | null {
  const seating = useSeating();
  const { most, barred } = useMeans();
  const stake = counted(game.bid, 'point');
  if (barred) return <Notice>{barred}</Notice>;
  if (most === undefined) return null;
  if (game.bid > most) return <Notice>A seat takes a bid of {stake}, and you have too few.</Notice>;
  return (
    <Button look="primary" busy={busy} onClick={() => move(() => seating.join(game, playerId))}>
      {game.bid > 0 ? `Join for ${stake}` : 'Join this game'}
    </Button>
  );
}

/** Two who challenged each other at the same moment have a table each. The later one moves over. */
function useOneTable({ game, move }: TableProps): void {
  const { api, playerId = '' } = useLeague();
  const seating = useSeating();
  const invited = game.seats.length === 1 && game.seats[0]?.playerId === playerId ? game.invited : undefined;
  const theirs = useRead(
    'counterpart',
    async () => invited && counterpartOf(api, game, playerId, invited),
    [game.id, invited?.join()],
    invited && { summary: ({ lobby }) => lobby },
  ).data;
  useEffect(() => {
    if (!theirs || theirs.id > game.id) return;
    move(async () => {
      const left = await api.resign(game.id, { playerId, turn: 0 });
      await seating.join(theirs, playerId);
      return left;
    });
  }, [theirs?.id]);
}

export function Lobby(props: TableProps): JSX.Element {
  const { game, move } = props;
  const { league, playerId, may } = useLeague();
  const seating = useSeating();
  const [choosing, setChoosing] = useState(false);
  const isSeated = game.seats.some((seat) => seat.playerId === playerId);
  const guestIds = awaitedGuests(game);
  const guests = usePlayers(guestIds, game.id) ?? [];
  useOneTable(props);
  if (game.queued)
    return <p class="hint">Looking for an opponent. Whoever asks for the same game takes the next seat.</p>;
  const terms = termsOf(game);
  const isGuest = guestIds.includes(playerId ?? '');
  const isWelcome = isGuest || !game.invited;
  return (
    <>
      {terms && <p class="hint">{terms}</p>}
      <div class="actions centred">
        {playerId && !isSeated && isWelcome && !league.closed && <Join {...props} playerId={playerId} />}
        {playerId && isGuest && <Decline game={game} playerId={playerId} />}
        {may.organise && !league.closed && (
          <Button icon={UserRoundPlus} onClick={() => setChoosing(true)}>
            Seat a player
          </Button>
        )}
        {!league.closed && <CopyButton text={location.href}>Copy the invitation</CopyButton>}
      </div>
      <p class="hint">
        {league.closed
          ? 'Nobody can join while the league is closed.'
          : game.invited
            ? `Only those who were invited can join${guests.length > 0 ? `: ${listed(guests.map(({ name }) => name))}` : ''}.`
            : 'Every player in the league sees this game under Play.'}
      </p>
      {choosing && (
        <Dialog title="Seat a player" onClose={() => setChoosing(false)}>
          <PlayerPicker
            mayAdd
            onPick={({ id }) => {
              setChoosing(false);
              move(() => seating.join(game, id));
            }}
          />
        </Dialog>
      )}
    </>
  );
}
