import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useCallback, useEffect, useRef } from 'preact/hooks';
import type { Game } from '../../../src/client/index.js';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { titleOf } from '../../../src/domain/wording.js';
import { type Params, replaceWith } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { LinkButton } from '../ui/button.js';
import { SelectField } from '../ui/fields.js';
import { useTitle } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { figure } from '../ui/words.js';
import { Headline } from './headline.js';
import { ReplayControls } from './replay-controls.js';
import { tableOf } from './table-of.js';

export function canBeReplayed({ status, sides, moves }: Game): boolean {
  return (status === 'finished' || status === 'voided') && !sides && moves.length > 0;
}

/** A game that its moves ended has already counted on to a turn that nobody took. */
function turnsOf({ turn, endedBy }: Game): number {
  return endedBy === 'moves' ? turn - 1 : turn;
}

interface Step {
  game: Game;
  movesMade: number;
}

/** Every step that was seen stays in memory for a while, so it keeps its moves only if its table draws them. */
function stepOf(game: Game): Step {
  return { game: isFirstKind(game.kind) ? game : { ...game, moves: [] }, movesMade: game.moves.length };
}

/** A game that is over, turn by turn, as one of its seats saw it. The address says which turn and which seat. */
export function Replay({ game, query }: { game: Game; query: Params }): JSX.Element {
  const { api, link, playerId, titles } = useLeague();
  const { id, kind, seats } = game;
  const end = turnsOf(game) + 1;
  const step = Math.min(end, Math.max(1, Math.trunc(Number(query.turn)) || 1));
  const seatOf = (wanted?: string): Game['seats'][number] | undefined =>
    seats.find((each) => each.playerId === wanted);
  const seat = (seatOf(query.seat) ?? seatOf(playerId) ?? seats[0])?.playerId;
  const past = useRead(
    'replay',
    () => api.game(id, { playerId: seat, turn: step < end ? step : undefined }).then(stepOf),
    [id, seat, step, game.status],
  );
  const goTo = useCallback(
    (turn: number, from = seat) => replaceWith(link(`games/${id}`, { turn: String(turn), seat: from })),
    [id, seat],
  );
  const title = titleOf(kind, titles);
  const labelOf = (turn: number): string =>
    turn < end ? `Turn ${figure(turn)} of ${figure(end - 1)}` : 'The end';
  const Table = tableOf(game);
  const controls = useRef<HTMLElement>(null);
  useTitle(`Replay · ${title}`);
  useEffect(() => controls.current?.focus(), []);

  return (
    <div class="stack">
      <section class="replay card" aria-label="Replay" ref={controls} tabIndex={-1}>
        <ReplayControls step={step} end={end} label={labelOf(step)} settled={!past.stale} onStep={goTo} />
        {seats.length > 1 && (
          <SelectField
            label="As seen by"
            value={seat ?? ''}
            options={seats.map((each) => [each.playerId, each.name])}
            onChange={(chosen) => goTo(step, chosen)}
          />
        )}
      </section>
      <Loaded query={past} rows={6}>
        {({ game: then, movesMade }) => (
          <section class="stage" data-kind={kind} aria-label={title}>
            <div class="stage-head">
              <h1>{title}</h1>
              <LinkButton look="quiet" icon={X} label="Leave the replay" href={link(`games/${id}`)} />
            </div>
            {then.status === 'playing' ? (
              <div class="headline" role="status">
                <h2>{labelOf(then.turn)}</h2>
              </div>
            ) : (
              <Headline game={then} />
            )}
            <Table game={then} mover={undefined} busy={false} move={() => undefined} />
            <ol class="replay-moves" aria-label="The last moves" aria-live="polite">
              {game.moves.slice(Math.max(0, movesMade - seats.length), movesMade).map(({ text }, index) => (
                <li key={index}>{text}</li>
              ))}
            </ol>
          </section>
        )}
      </Loaded>
    </div>
  );
}
