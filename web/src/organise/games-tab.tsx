import { ChevronRight, Gamepad2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { EventPage, Game, LedgerEvent } from '../../../src/client/index.js';
import { outcomeText } from '../../../src/domain/games/settlement.js';
import { titleOf } from '../../../src/domain/wording.js';
import { type Address, type Params, replaceWith } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { stakesOf } from '../game/stakes.js';
import { GameArt } from '../play/game-art.js';
import { Card } from '../ui/card.js';
import { CursorPager } from '../ui/pager.js';
import { PlayerFilter } from '../ui/player-filter.js';
import { Empty, Loaded } from '../ui/states.js';
import { moment } from '../ui/words.js';
import { WhatIf } from '../voids/what-if.js';
import { useName } from './use-name.js';

const PAGE_ROWS = 25;
const LATEST_GAMES = 100;

function GameRow({
  ending,
  page,
  latest,
}: {
  ending: Extract<LedgerEvent, { type: 'GamePlayed' }>;
  page: EventPage;
  latest: Game[];
}): JSX.Element {
  const { api, titles, link } = useLeague();
  const { gameId, kind } = ending.data;
  // The event tells neither the bid nor what happened later.
  const listed = latest.find(({ id }) => id === gameId);
  const isOlder = !listed;
  const older = useRead(
    'ended game',
    async () => (isOlder ? api.game(gameId) : undefined),
    [gameId, isOlder],
    eventsOfType('GameVoided'),
  ).data;
  const game = listed ?? older;
  const outcome = outcomeText(ending.data, page);
  const isVoided = game?.status === 'voided';
  return (
    <li>
      <a class="row" href={link(`games/${gameId}`)}>
        <GameArt kind={kind} />
        <span class="grow">
          <b>{isVoided ? <s>{outcome}</s> : outcome}</b>
          <small>
            {titleOf(kind, titles)} · {game ? stakesOf(game) : '…'} · {moment(ending.at)}
          </small>
        </span>
        {isVoided && <span class="tag">Voided</span>}
        <ChevronRight />
      </a>
    </li>
  );
}

export function GamesTab({ query: { player, cursor } }: Address): JSX.Element {
  const { api, link } = useLeague();
  const chosen = useName(player);
  const setView = (view: Params): void => replaceWith(link('organise/games', view));
  const endings = useRead(
    'ended games',
    async () => {
      const page = await api.events({
        type: 'GamePlayed',
        playerId: player,
        order: 'newest',
        cursor,
        limit: PAGE_ROWS,
      });
      // Most of the games that ended last are among those that began last. A row reads any other by itself.
      const isFirst = cursor === undefined && page.items.length > 0;
      return {
        page,
        latest: isFirst ? (await api.games({ playerId: player, limit: LATEST_GAMES })).items : [],
      };
    },
    [player, cursor],
    eventsOfType('GamePlayed', 'GameVoided'),
  );
  return (
    <Card
      title="Finished games"
      lead="Open one to see how it went, or to void it."
      aside={<PlayerFilter chosen={chosen} onChange={(to) => setView({ player: to?.id })} />}
    >
      <Loaded query={endings}>
        {({ page, latest }) => (
          <>
            {page.items.length === 0 && <Empty icon={Gamepad2} title="No game has finished yet" />}
            {player !== undefined && page.items.length > 0 && (
              <div>
                <WhatIf games={{ where: { playerId: player } }} which="this player’s games" />
              </div>
            )}
            <ol class="rows">
              {page.items
                .filter((event) => event.type === 'GamePlayed')
                .map((event) => (
                  <GameRow key={event.position} ending={event} page={page} latest={latest} />
                ))}
            </ol>
            <CursorPager cursor={cursor} next={page.next} onTurn={(to) => setView({ player, cursor: to })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
