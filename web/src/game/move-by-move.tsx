import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Game, LedgerEvent } from '../../../src/client/index.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { receiptText } from '../audit/receipts.js';
import { useLeague } from '../data/league.js';
import { eventsOfGame } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { Card } from '../ui/card.js';
import { CopyButton } from '../ui/copy-button.js';
import { CursorPager } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';

const PAGE_ROWS = 100;

const isMove = ({ type }: LedgerEvent): boolean => type === 'MoveMade';

export function MoveByMove({ game, isWatched }: { game: Game; isWatched: boolean }): JSX.Element {
  const gameId = game.id;
  const { api } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const events = useRead(
    'moves',
    () => api.events({ gameId, cursor, limit: PAGE_ROWS }),
    [gameId, cursor],
    eventsOfGame(gameId, isWatched),
  );
  const last = events.data?.next === null ? events.data.items.at(-1) : undefined;
  // A sealed move's event never says what it was. The game does once it is over, so moves are counted across pages.
  const moveNumbers = useRef(new Map<number, number>()).current;
  for (const { position } of events.stale ? [] : (events.data?.items.filter(isMove) ?? []))
    if (!moveNumbers.has(position)) moveNumbers.set(position, moveNumbers.size);
  const unsealed = (event: LedgerEvent): string | undefined =>
    'sealed' in event.data ? game.moves[moveNumbers.get(event.position) ?? -1]?.text : undefined;
  return (
    <Card
      title={game.sides ? 'What happened' : 'Move by move'}
      aside={last && <CopyButton text={receiptText(last)}>Receipt</CopyButton>}
    >
      <Loaded query={events} rows={3}>
        {(page) => (
          <>
            <ol class="moves">
              {page.items.map((event) => (
                <li key={event.position}>{unsealed(event) ?? eventSentence(event, page)}</li>
              ))}
            </ol>
            <CursorPager cursor={cursor} next={page.next} onTurn={setCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
