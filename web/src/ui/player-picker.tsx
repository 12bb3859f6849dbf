import { UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  everyItem,
  type LeagueClient,
  type Page,
  type Paging,
  type Player,
} from '../../../src/client/index.js';
import { playerIdsOf } from '../../../src/domain/events.js';
import { lookupName, tidyName, wordsOf } from '../../../src/domain/players/names.js';
import { collect } from '../data/collect.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Avatar } from './avatar.js';
import { Button } from './button.js';
import { SearchBox } from './fields.js';
import { ErrorNotice } from './notice.js';
import { Loaded } from './states.js';
import { counted } from './words.js';

const SHOWN = 6;

export type Named = Pick<Player, 'id' | 'name'>;

interface PickerProps {
  onPick: (player: Player) => unknown;
  /** Given this, it also offers players who have left the league. */
  onPickRemoved?: (player: Named) => unknown;
  /** Offers to add a name that is not in the league yet. */
  mayAdd?: boolean;
}

/** The latest to leave come first. */
async function removedPlayers(api: LeagueClient): Promise<Named[]> {
  const readPage = async (paging: Paging): Promise<Page<Named>> => {
    const { items, names, next } = await api.events({ ...paging, type: 'PlayerRemoved', order: 'newest' });
    return { items: items.flatMap(playerIdsOf).map((id) => ({ id, name: names[id] ?? '' })), next };
  };
  return collect(everyItem(readPage));
}

function Choice({
  player,
  detail,
  onPick,
}: {
  player: Named;
  detail: string;
  onPick: () => void;
}): JSX.Element {
  return (
    <li>
      <button type="button" class="row" onClick={onPick}>
        <Avatar {...player} />
        <bdi class="name grow">{player.name}</bdi>
        <span class="muted">{detail}</span>
      </button>
    </li>
  );
}

export function PlayerPicker({ onPick, onPickRemoved, mayAdd }: PickerProps): JSX.Element {
  const { api } = useLeague();
  const showsPoints = useShowsPoints();
  const [typed, setTyped] = useState('');
  const name = tidyName(typed);
  const action = useAction();
  const matches = useRead(
    'matching players',
    () => api.players({ q: name || undefined, limit: SHOWN }),
    [name],
    eventsOfType('PlayerAdded', 'PlayerImported', 'PlayerRemoved'),
  );
  const removed = useRead(
    'removed players',
    async () => (onPickRemoved ? removedPlayers(api) : []),
    [onPickRemoved !== undefined],
    eventsOfType('PlayerRemoved'),
  );
  const prefix = lookupName(name);
  const gone = (removed.data ?? []).filter((player) =>
    wordsOf(name).every((typed) => wordsOf(player.name).some((word) => word.startsWith(typed))),
  );
  const isTaken = matches.data?.items.some(
    (player) => lookupName(player.name) === prefix || player.externalId === name,
  );

  /** It asks the service, because Enter can come before the list has caught up with the typing. */
  async function pickTyped(): Promise<void> {
    if (!name) return;
    const [first] = (await api.players({ q: name, limit: 1 })).items;
    const holdsId = first?.externalId === name;
    const player = (await api.playerNamed(name)) ?? (mayAdd && !holdsId ? await api.addPlayer(name) : first);
    if (player) await onPick(player);
    else if (gone[0]) await onPickRemoved?.(gone[0]);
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
      <ErrorNotice error={action.error ?? removed.error} />
      {mayAdd && name && !isTaken && (
        <Button submit look="primary" icon={UserRoundPlus} busy={action.busy}>
          <span class="clip">Add {name}</span>
        </Button>
      )}
      <Loaded query={matches} rows={2}>
        {({ items }) =>
          items.length + gone.length === 0 ? (
            !mayAdd && <p class="muted">No player has a name like that.</p>
          ) : (
            <ul>
              {items.map((player) => (
                <Choice
                  key={player.id}
                  player={player}
                  detail={
                    [player.group, player.externalId].filter(Boolean).join(' · ') ||
                    (showsPoints ? counted(player.points, 'point') : '')
                  }
                  onPick={() => action.run(() => Promise.resolve(onPick(player)))}
                />
              ))}
              {gone.slice(0, SHOWN).map((player) => (
                <Choice
                  key={player.id}
                  player={player}
                  detail="Removed"
                  onPick={() => onPickRemoved?.(player)}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
    </form>
  );
}
