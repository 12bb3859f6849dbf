import { Flag } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Game, isRefusal, type Seat } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { counted } from '../ui/words.js';

interface ResignProps {
  game: Game;
  seat: Seat;
  onChange: (game: Game) => void;
}

function TooLate({ isOver, onClose }: { isOver: boolean; onClose: () => void }): JSX.Element {
  return (
    <Dialog title={isOver ? 'The game has ended' : 'The game has begun'} onClose={onClose}>
      <div class="form">
        {!isOver && (
          <p>Somebody took the last seat, so you are still in the game. To leave now, you must resign.</p>
        )}
        <div class="actions">
          <Button look="primary" onClick={onClose}>
            Back to the game
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

/** A dialog means what it meant when it was opened. If the game moves on, it says so, and offers nothing. */
export function Resign({ game, seat: { playerId, forfeited }, onChange }: ResignProps): JSX.Element {
  const { api } = useLeague();
  const [asked, setAsked] = useState<'Leave' | 'Resign' | 'too late'>();
  const close = (): void => setAsked(undefined);
  const way = game.status === 'waiting' ? 'Leave' : 'Resign';
  const isIn = game.deadline !== null && !forfeited;

  async function giveUp(): Promise<void> {
    try {
      // Naming turn 0 makes sure that leaving is free: it is refused if the game has begun meanwhile.
      onChange(await api.resign(game.id, { playerId, turn: asked === 'Leave' ? 0 : undefined }));
      close();
    } catch (error) {
      if (!isRefusal(error, 'stale-turn')) throw error;
      setAsked('too late');
    }
  }

  return (
    <>
      {isIn && (
        <Button look="quiet" icon={Flag} onClick={() => setAsked(way)}>
          {way}
        </Button>
      )}
      {asked && !(isIn && asked === way) && <TooLate isOver={!isIn} onClose={close} />}
      {isIn && asked === way && (
        <FormDialog title={`${way} this game?`} confirm={way} danger onClose={close} onSubmit={giveUp}>
          <p>
            {way === 'Leave'
              ? 'It has not begun, so leaving costs nothing. If you opened it, it is cancelled.'
              : `You lose the game${game.bid > 0 ? `, and your bid of ${counted(game.bid, 'point')}` : ''}.`}
          </p>
        </FormDialog>
      )}
    </>
  );
}
