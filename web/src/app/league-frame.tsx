import { LockKeyhole } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  isRefusal,
  type League,
  type LeagueClient,
  type Me,
  type Playledger,
} from '../../../src/client/index.js';
import { addressOf, SIGN_IN } from '../data/address.js';
import { LeagueContext, type OpenLeague, rightsOf } from '../data/league.js';
import { followWhileVisible } from '../data/live.js';
import { recall, remember } from '../data/memory.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { useScoreBoards, useScoresOnly } from '../scores/use-score-boards.js';
import { LinkButton } from '../ui/button.js';
import { Empty, Failed, Loading } from '../ui/states.js';
import { Lone } from './lone.js';
import { Screens } from './screens.js';
import { SignIn } from './sign-in.js';

const KNOCK_MS = 3_000;

/** But for its head, which `useHead` has. */
const changesLeague = eventsOfType(
  'LeagueConfigured',
  'LeagueTitled',
  'SeasonScheduled',
  'SeasonCalledOff',
  'SeasonEnded',
  'PlayerAdded',
  'PlayerImported',
  'PlayerRemoved',
  'PlayerBanned',
  'BanLifted',
);

/** A private league has no stream for a visitor, so only asking again shows that it has been made public. */
function knockUntilOpen(api: LeagueClient, onOpen: (league: League) => void): () => void {
  const knocking = setInterval(() => {
    if (!document.hidden) api.get().then(onOpen, () => undefined);
  }, KNOCK_MS);
  return () => clearInterval(knocking);
}

function NoEntry({ service, slug, me }: { service: Playledger; slug: string; me: Me }): JSX.Element {
  // The admin's own league is `main`, which may have been deleted.
  const lacksOwn = me.role === 'admin' && slug === 'main';
  const other = useRead(
    'another league',
    async () => (lacksOwn ? (await service.leagues({ limit: 1 })).items[0] : undefined),
    [lacksOwn],
  ).data;
  return (
    <Lone>
      <Empty icon={LockKeyhole} title={`Your key opens no league called “${slug}”`}>
        <div class="actions">
          <LinkButton look="primary" href={other ? addressOf(other.slug, 'leagues') : '#/'}>
            {other ? 'See all leagues' : 'Go to your league'}
          </LinkButton>
          <LinkButton href={SIGN_IN}>Use another key</LinkButton>
        </div>
      </Empty>
    </Lone>
  );
}

export function LeagueFrame({
  service,
  slug,
  me,
}: {
  service: Playledger;
  slug: string;
  me?: Me;
}): JSX.Element {
  const api = useMemo(() => service.league(slug), [service, slug]);
  const league = useRead('league', () => api.get(), [slug], changesLeague);
  // No event changes them, but a service that comes back may have others.
  const kinds = useRead('kinds', () => service.kinds(), []);
  const choice = `playing-as:${slug}`;
  const [chosenId, setChosenId] = useState(() => recall(choice, 'sessionStorage') ?? recall(choice));
  const isOpen = league.data !== undefined;
  useEffect(() => (isOpen ? followWhileVisible(api) : undefined), [api, isOpen]);
  const isShut = isRefusal(league.error, 'unauthenticated', 'forbidden', 'league-not-found');
  useEffect(() => (isShut ? knockUntilOpen(api, league.put) : undefined), [api, isShut]);
  const boards = useScoreBoards(api, isShut);
  const scoresOnly = useScoresOnly(api, league.data);

  if (isShut) return me ? <NoEntry service={service} slug={slug} me={me} /> : <SignIn />;
  if (!league.data || !kinds.data || !boards.data || scoresOnly.data === undefined) {
    const failed = [league, kinds, boards, scoresOnly].find(({ error }) => error !== undefined);
    return <Lone>{failed ? <Failed error={failed.error} retry={failed.reload} /> : <Loading />}</Lone>;
  }

  const may = rightsOf(me);
  const scoreBoards = boards.data;
  const open: OpenLeague = {
    service,
    api,
    league: league.data,
    title: league.data.title ?? slug,
    kinds: kinds.data.items,
    offered: kinds.data.items.filter(({ kind }) => league.data?.games?.includes(kind) ?? true),
    titles: Object.fromEntries([
      ...[...kinds.data.items, ...league.data.outsideGames].map(({ kind, title }) => [kind, title] as const),
      ...scoreBoards.map((board) => [board.board, board.title] as const),
    ]),
    scoreBoards,
    scoresOnly: scoresOnly.data,
    me,
    may,
    playerId: may.organise ? chosenId : (me?.playerId ?? undefined),
    playAs(playerId) {
      remember(choice, playerId, 'sessionStorage');
      remember(choice, playerId);
      setChosenId(playerId);
    },
    link: (path, query) => addressOf(slug, path, query),
    showLeague(answer) {
      league.put(answer);
      league.reload();
    },
  };
  return (
    <LeagueContext value={open}>
      <Screens />
    </LeagueContext>
  );
}
