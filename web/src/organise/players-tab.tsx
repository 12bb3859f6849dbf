import { UserRoundPlus, UsersRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { tidyName } from '../../../src/domain/players/names.js';
import { movesBoard } from '../board/use-board.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { Avatar } from '../ui/avatar.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { SearchBox, TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { CursorPager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { PlayerMenu } from './player-menu.js';

const PAGE_ROWS = 25;

function AddPlayer(): JSX.Element {
  const { api, league, link } = useLeague();
  const showsPoints = useShowsPoints();

  async function add(entries: Entries): Promise<void> {
    const { name } = await api.addPlayer(entries.text('name'));
    entries.reset();
    toast(`${name} was added.`);
  }

  return (
    <Card
      title="Add a player"
      lead={
        <>
          {showsPoints && `Each starts with ${counted(league.startingPoints, 'point')}. `}For many at once,{' '}
          <a href={link('organise/import')}>import a list</a>, or{' '}
          <a href={link('organise/joining')}>let them join by a code</a>.
        </>
      }
    >
      <Form
        inline
        onSubmit={add}
        footer={({ busy }) => (
          <Button submit look="primary" icon={UserRoundPlus} busy={busy}>
            Add
          </Button>
        )}
      >
        <TextField label="Name" name="name" />
      </Form>
    </Card>
  );
}

function Roster(): JSX.Element {
  const { api, link } = useLeague();
  const [{ typed, cursor }, setView] = useState<{ typed: string; cursor?: string }>({ typed: '' });
  const showsPoints = useShowsPoints();
  const q = tidyName(typed) || undefined;
  const players = useRead(
    'players',
    () => api.players({ q, cursor, limit: PAGE_ROWS }),
    [q, cursor],
    movesBoard,
  );
  return (
    <div class="card flush">
      <div class="toolbar">
        <SearchBox label="Find a player" value={typed} onInput={(text) => setView({ typed: text })} />
      </div>
      <Loaded query={players}>
        {({ items, next }) => (
          <>
            {items.length === 0 && (
              <Empty icon={UsersRound} title={q ? 'No player has a name like that' : 'No players yet'} />
            )}
            <ul class="rows" aria-label="Players">
              {items.map((player) => (
                <li key={player.id} class="row">
                  <a class="who grow" href={link(`players/${player.id}`)}>
                    <Avatar {...player} />
                    <span class="grow">
                      <bdi class="name">{player.name}</bdi>
                      <small>
                        {[
                          player.banned && 'Banned',
                          showsPoints && counted(player.points, 'point'),
                          player.group,
                          player.externalId,
                        ]
                          .filter(Boolean)
                          .join(' · ')}
                      </small>
                    </span>
                  </a>
                  <PlayerMenu player={player} banned={player.banned} />
                </li>
              ))}
            </ul>
            <CursorPager cursor={cursor} next={next} onTurn={(to) => setView({ typed, cursor: to })} />
          </>
        )}
      </Loaded>
    </div>
  );
}

export function PlayersTab(): JSX.Element {
  return (
    <div class="split aside-first">
      <AddPlayer />
      <Roster />
    </div>
  );
}
