import { Clapperboard, Repeat2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Button, LinkButton } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { NoteField, noteIn } from '../ui/note-field.js';
import { Notice } from '../ui/notice.js';
import { counted } from '../ui/words.js';
import { PlayAgain } from './play-again.js';
import { canBeReplayed } from './replay.js';
import { Resign } from './resign.js';

interface ActionsProps {
  game: Game;
  onChange: (game: Game) => void;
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
