import { ChevronRight, Gamepad2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { outcomeText } from '../../../src/rules/play/settlement.js';
import { titleOf } from '../../../src/rules/wording.js';
import { useLeague } from '../data/league.js';
import { eventsOfType, useRead } from '../data/use-read.js';
import { GameArt } from '../play/game-art.js';
import { Card } from '../ui/card.js';
import { CursorPager } from '../ui/pager.js';
import { PlayerFilter } from '../ui/player-filter.js';
import { Empty, Loaded } from '../ui/states.js';
import { moment } from '../ui/words.js';

const PAGE_ROWS = 25;

export function GamesTab(): JSX.Element {
  const { api, titles, link } = useLeague();
  const [{ player, cursor }, setView] = useState<{ player?: { id: string; name: string }; cursor?: string }>(
    {},
  );
  const endings = useRead(
    'ended games',
    () => api.events({ type: 'GamePlayed', playerId: player?.id, order: 'newest', cursor, limit: PAGE_ROWS }),
    [player?.id, cursor],
    eventsOfType('GamePlayed'),
  );
  return (
    <Card
      title="Finished games"
      lead="Open one to see its moves, or to void it."
      aside={<PlayerFilter chosen={player?.name} onChange={(to) => setView({ player: to })} />}
    >
      <Loaded query={endings}>
        {(page) => (
          <>
            {page.items.length === 0 && <Empty icon={Gamepad2} title="No game has finished yet" />}
            <ol class="rows">
              {page.items
                .filter((event) => event.type === 'GamePlayed')
                .map((event) => (
                  <li key={event.position}>
                    <a class="row" href={link(`games/${event.data.gameId}`)}>
                      <GameArt kind={event.data.kind} />
                      <span class="grow">
                        <b>{outcomeText(event.data, page)}</b>
                        <small>
                          {titleOf(event.data.kind, titles)} · {moment(event.at)}
                        </small>
                      </span>
                      <ChevronRight />
                    </a>
                  </li>
                ))}
            </ol>
            <CursorPager cursor={cursor} next={page.next} onTurn={(to) => setView({ player, cursor: to })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
