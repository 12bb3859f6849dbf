import { UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Player } from '../../../src/client/index.js';
import { lookupName, tidyName } from '../../../src/rules/names.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { eventsOfType, useRead } from '../data/use-read.js';
import { Avatar } from './avatar.js';
import { Button } from './button.js';
import { SearchBox } from './fields.js';
import { ErrorNotice } from './notice.js';
import { Loaded } from './states.js';
import { counted } from './words.js';

const SHOWN = 6;

interface PickerProps {
  onPick: (player: Player) => unknown;
  /** Offers to add a name that is not in the league yet. */
  mayAdd?: boolean;
}

export function PlayerPicker({ onPick, mayAdd }: PickerProps): JSX.Element {
  const { api } = useLeague();
  const [typed, setTyped] = useState('');
  const name = tidyName(typed);
  const action = useAction();
  const matches = useRead(
    'matching players',
    () => api.players({ search: name || undefined, limit: SHOWN }),
    [name],
    eventsOfType('PlayerAdded', 'PlayerImported', 'PlayerRemoved'),
  );
  const isTaken = matches.data?.items.some((player) => lookupName(player.name) === lookupName(name));

  /** It asks the service, because Enter can come before the list has caught up with the typing. */
  async function pickTyped(): Promise<void> {
    if (!name) return;
    const player =
      (await api.playerNamed(name)) ??
      (mayAdd ? await api.addPlayer(name) : (await api.players({ search: name, limit: 1 })).items[0]);
    if (player) await onPick(player);
  }

  return (
    <form
      class="picker stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(pickTyped);
      }}
    >
      <SearchBox
        label={mayAdd ? 'Type a name, new or old' : 'Find a player'}
        value={typed}
        onInput={setTyped}
      />
      <ErrorNotice error={action.error} />
      {mayAdd && name && !isTaken && (
        <Button submit look="primary" icon={UserRoundPlus} busy={action.busy}>
          <span class="clip">Add {name}</span>
        </Button>
      )}
      <Loaded query={matches} rows={2}>
        {({ items }) =>
          items.length === 0 ? (
            !mayAdd && <p class="muted">No player’s name starts like that.</p>
          ) : (
            <ul>
              {items.map((player) => (
                <li key={player.id}>
                  <button
                    type="button"
                    class="row"
                    onClick={() => action.run(() => Promise.resolve(onPick(player)))}
                  >
                    <Avatar {...player} />
                    <bdi class="name grow">{player.name}</bdi>
                    <span class="muted">{counted(player.points, 'point')}</span>
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </form>
  );
}
