import { Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RefusalCode, Voids } from '../../../src/client/index.js';
import type { GamesToVoid } from '../../../src/client/league/voids.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { NoteField, noteIn } from '../ui/note-field.js';
import { Notice } from '../ui/notice.js';
import { Loaded } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { BoardWithout } from './board-without.js';

interface WhatIfProps {
  games: GamesToVoid;
  /** Such as "these games". */
  which: string;
}

interface Voiding {
  gameIds: string[];
  partial: boolean;
}

function Refused({ refused }: Voids): JSX.Element {
  const firstOfEach = new Map<RefusalCode, string>(
    refused.toReversed().map(({ code, detail }) => [code, detail]),
  );
  return (
    <>
      {[...firstOfEach].map(([code, detail]) => {
        const count = refused.filter((game) => game.code === code).length;
        return (
          <Notice key={code} tone="warning">
            {counted(count, 'game')} cannot be voided. {count > 1 && 'For example: '}
            {detail}
          </Notice>
        );
      })}
    </>
  );
}

function Preview({
  games,
  which,
  onVoid,
  onClose,
}: WhatIfProps & { onVoid: (voiding: Voiding) => void; onClose: () => void }): JSX.Element {
  const { api, may } = useLeague();
  const [partial, setPartial] = useState(false);
  const preview = useRead(
    'what if',
    () => api.voids.preview({ ...games, partial }),
    [JSON.stringify(games), partial],
    eventsOfType('GameVoided'),
  );
  return (
    <Dialog title={`The board without ${which}`} onClose={onClose}>
      <Loaded query={preview}>
        {(found) => {
          const { gameIds, refused, boards } = found;
          return (
            <div class="stack" aria-busy={preview.stale}>
              <p>
                {gameIds.length === 0
                  ? 'There is no game to leave out.'
                  : `This leaves out ${counted(gameIds.length, 'game')}. Nothing has been changed.`}
                {gameIds.length > 0 && boards.length === 0 && ' The boards would be the same.'}
              </p>
              <Refused {...found} />
              {(partial || refused.some(({ code }) => code !== 'game-over')) && (
                <CheckField
                  label="Take back only what is there"
                  hint="For when the points are spent, or a player has been removed."
                  name="partial"
                  checked={partial}
                  onChange={setPartial}
                />
              )}
              {boards.map((board) => (
                <BoardWithout key={board.board} {...board} />
              ))}
              {may.organise && gameIds.length > 0 && (
                <div class="actions">
                  <Button icon={Undo2} disabled={preview.stale} onClick={() => onVoid({ gameIds, partial })}>
                    Void {counted(gameIds.length, 'game')}…
                  </Button>
                </div>
              )}
            </div>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

/** It voids the games that were shown, and none that has ended since. */
function Confirmation({ voiding, onClose }: { voiding: Voiding; onClose: () => void }): JSX.Element {
  const { api } = useLeague();
  const games = counted(voiding.gameIds.length, 'game');
  return (
    <FormDialog
      title={`Void ${games}?`}
      confirm={`Void ${games}`}
      danger
      onClose={onClose}
      onSubmit={async (entries) => {
        await api.voids.apply({ ...voiding, ...noteIn(entries) });
        toast(`Voided ${games}.`);
      }}
    >
      <p>Points and counts are reversed, for good. The games and your reason stay in the history.</p>
      <NoteField about="each game’s players" />
    </FormDialog>
  );
}

/** A button that shows the boards without some games, from where an organiser can go on to void them. */
export function WhatIf(props: WhatIfProps): JSX.Element {
  const [step, setStep] = useState<'preview' | Voiding>();
  const close = (): void => setStep(undefined);
  return (
    <>
      <Button onClick={() => setStep('preview')}>The board without {props.which}</Button>
      {step === 'preview' && <Preview {...props} onVoid={setStep} onClose={close} />}
      {typeof step === 'object' && <Confirmation voiding={step} onClose={close} />}
    </>
  );
}
