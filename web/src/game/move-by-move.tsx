import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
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

export function MoveByMove({ gameId, isWatched }: { gameId: string; isWatched: boolean }): JSX.Element {
  const { api } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const events = useRead(
    'moves',
    () => api.events({ gameId, cursor, limit: PAGE_ROWS }),
    [gameId, cursor],
    eventsOfGame(gameId, isWatched),
  );
  const last = events.data?.next === null ? events.data.items.at(-1) : undefined;
  return (
    <Card title="Move by move" aside={last && <CopyButton text={receiptText(last)}>Receipt</CopyButton>}>
      <Loaded query={events} rows={3}>
        {(page) => (
          <>
            <ol class="moves">
              {page.items.map((event) => (
                <li key={event.position}>{eventSentence(event, page)}</li>
              ))}
            </ol>
            <CursorPager cursor={cursor} next={page.next} onTurn={setCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
