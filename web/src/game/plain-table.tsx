import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game, JsonObject, Seat } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Field } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { dropsIn, movesByColumn } from './columns.js';
import { Lobby } from './lobby.js';
import { gridsIn, moveLabel, parseObject, widthOf } from './plain-reading.js';
import { PlainView } from './plain-view.js';
import { Seats } from './seats.js';
import type { TableProps } from './table-props.js';

const RESULTS = { win: 'Won', loss: 'Lost', tie: 'Tied' };

function newsOf({ playerId, result, place }: Seat, { toMove, status, capacity }: Game): string {
  if (result && status === 'finished')
    return capacity > 2 && place !== undefined ? `${RESULTS[result]} · Place ${place}` : RESULTS[result];
  return toMove.includes(playerId) ? 'To move' : '';
}

function TypedMove({ busy, onSubmit }: { busy: boolean; onSubmit: (text: string) => void }): JSX.Element {
  const [text, setText] = useState('');
  return (
    <form
      class="form typed-move"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(text);
      }}
    >
      <Field label="Your move" hint="This game does not list its moves. Write yours as a JSON object.">
        {(wiring) => (
          <input
            {...wiring}
            type="text"
            class="code-text"
            required
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="actions">
        <Button submit look="primary" busy={busy}>
          Make the move
        </Button>
      </div>
    </form>
  );
}

/** The table of any game that has none of its own. */
export function PlainTable(props: TableProps): JSX.Element {
  const { game, mover, busy, move } = props;
  const { api } = useLeague();
  const { view, viewError, secret, turn } = game;
  const send = (chosen: JsonObject): Promise<Game> =>
    api.makeMove(game.id, chosen, { playerId: mover, turn });
  const legalMoves = mover === undefined ? undefined : game.legalMoves;
  const [grid, otherGrid] = gridsIn(view);
  const board = otherGrid ? undefined : grid;
  const byColumn = legalMoves && board && movesByColumn(legalMoves, widthOf(board), game.moves);
  const drops = board && dropsIn(board, game.moves);

  const button = (legal: JsonObject, column?: number): JSX.Element => (
    <button
      key={JSON.stringify(legal)}
      class="tile send"
      data-turn={turn}
      aria-label={column === undefined ? undefined : `Column ${column}`}
      aria-disabled={busy}
      onClick={() => move(() => send(legal))}
    >
      {column ?? moveLabel(legal)}
    </button>
  );

  return (
    <div class="plain-table">
      {(game.capacity > 1 || game.seats[0]?.score !== undefined) && (
        <Seats
          game={game}
          newsOf={(seat) => [drops?.marks.get(seat.playerId), newsOf(seat, game)].filter(Boolean).join(' · ')}
        />
      )}
      {game.status === 'waiting' && <Lobby {...props} />}
      {viewError !== undefined && <Notice tone="warning">This game cannot be shown. {viewError}</Notice>}
      {view !== null && (
        <section class="plain-view" aria-label="The game">
          <PlainView
            view={view}
            underColumns={byColumn?.map((legal, place) => legal && button(legal, place + 1))}
            last={drops?.last}
          />
        </section>
      )}
      {secret !== undefined && (
        <div class="plain-view">
          <PlainView view={{ secret }} />
        </div>
      )}
      {legalMoves && !byColumn && (
        <div class="plain-moves" role="group" aria-label="Your move">
          {legalMoves.map((legal) => button(legal))}
        </div>
      )}
      {mover && !legalMoves && viewError === undefined && (
        <TypedMove
          key={turn}
          busy={busy}
          onSubmit={(text) => move(() => send(parseObject(text, 'the move')))}
        />
      )}
    </div>
  );
}
