import { ScrollText, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { EVENT_TYPES, type EventType } from '../../../src/domain/rulebook.js';
import { type Address, goTo, type Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useHead } from '../data/live.js';
import { useFeatures } from '../data/use-features.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { SelectField } from '../ui/fields.js';
import { PageHead } from '../ui/page-head.js';
import { Pager } from '../ui/pager.js';
import { PlayerFilter } from '../ui/player-filter.js';
import { Empty, Loaded } from '../ui/states.js';
import { capitalised, counted, inWords } from '../ui/words.js';
import { readEvents } from './event-pages.js';
import { EventRow } from './event-row.js';

const ONLY_IN_OWN_GAMES: EventType[] = ['MoveMade', 'TurnGiven'];
const OF_SCORES = /^(Board|Score|Period)/;
const OF_GAMES_HERE = /^(GameOpened|Bid|Seat|Hand|Guess|Letters|Word|Turn|Move)/;
const OF_EVERY_LEAGUE =
  /^(League|Key|Invitation|Snapshot|Schedule|Webhook|ExternalId|Ban|Player(Added|Imported|Renamed|Grouped|Removed|Erased|Banned))/;

export function HistoryScreen({ query }: Address): JSX.Element {
  const { api, offered, scoresOnly, link } = useLeague();
  const uses = useFeatures();
  const head = useHead();
  const { player, game, actor } = query;
  const type = EVENT_TYPES.find((known) => known === query.type);
  const hasOwnGames = offered.some(({ kind }) => !isFirstKind(kind));
  const isOfUse = (each: EventType): boolean => {
    if (OF_SCORES.test(each)) return uses.scores;
    if (scoresOnly) return OF_EVERY_LEAGUE.test(each);
    if (each.startsWith('Result')) return uses.results;
    if (each === 'PointsChanged') return uses.points;
    if (OF_GAMES_HERE.test(each) && !uses.gamesHere) return false;
    return hasOwnGames || !ONLY_IN_OWN_GAMES.includes(each);
  };
  const types = EVENT_TYPES.filter((each) => each === type || isOfUse(each));
  const order = query.order === 'oldest' ? 'oldest' : 'newest';
  const list = useRef<HTMLOListElement>(null);
  // The list holds still while somebody reads a raw event, and catches up afterwards.
  const mayMove = (): boolean => !list.current?.querySelector('details[open]');
  const events = useRead(
    'history',
    () => readEvents(api, { involving: player, gameId: game, actor, type, order }, query),
    [player, game, actor, type, order, query.from, query.upTo],
    { summary: mayMove },
  );
  const catchUp = (): void => {
    if (mayMove()) events.reload();
  };
  const filter = (change: Params): void =>
    goTo(link('history', { ...query, from: undefined, upTo: undefined, ...change }));
  const turnTo = (place?: Params): (() => void) | undefined => place && (() => filter(place));
  const names = new Map(Object.entries(events.data?.names ?? {}));

  return (
    <>
      <PageHead
        title="History"
        lead={`${counted(head.position, 'event')}, each sealed to the one before. Open one to see it raw.`}
      />
      <div class="card flush">
        <div class="toolbar filters">
          <SelectField
            label="Kind of event"
            value={type ?? ''}
            options={[
              ['', 'Every kind'],
              ...types.map((each): [string, string] => [each, capitalised(inWords(each))]),
            ]}
            onChange={(to) => filter({ type: to })}
          />
          <SelectField
            label="Order"
            value={order}
            options={[
              ['newest', 'Newest first'],
              ['oldest', 'Oldest first'],
            ]}
            onChange={(to) => filter({ order: to })}
          />
          <PlayerFilter
            withRemoved
            chosen={player && (names.get(player) ?? 'One player')}
            onChange={(to) => filter({ player: to?.id })}
          />
          {actor && (
            <Button
              look="primary"
              label="One key: clear this filter"
              onClick={() => filter({ actor: undefined })}
            >
              One key <X />
            </Button>
          )}
          {game && (
            <Button
              look="primary"
              label="One game: clear this filter"
              onClick={() => filter({ game: undefined })}
            >
              One game <X />
            </Button>
          )}
        </div>
        <Loaded query={events} rows={8}>
          {(page) => (
            <>
              {page.items.length === 0 && <Empty icon={ScrollText} title="No event matches these filters" />}
              <ol class="rows" ref={list} aria-label="Events">
                {page.items.map((event) => (
                  <EventRow key={event.position} event={event} page={page} onClose={catchUp} />
                ))}
              </ol>
              <Pager back={turnTo(page.back)} forward={turnTo(page.forward)} />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
