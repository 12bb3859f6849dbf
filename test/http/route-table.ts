import type { LeagueClient, Playledger } from '../../src/client/index.js';
import type { TestClock, TestSeedSource } from '../support/providers.js';

export interface Scene {
  /** As the admin. */
  league: LeagueClient;
  seedSource: TestSeedSource;
  clock: TestClock;
  /** The service's own. Its host must be exempt, because the scene's webhooks lead there. */
  url: string;
  client(key?: string): Playledger;
  /** The player whose key stands for the role `player`. */
  ada: string;
  bo: string;
}

export interface Asked {
  /** In place of the scene's league. */
  slug?: string;
  id?: string;
  label?: string;
  round?: number;
  query?: string;
  json?: object;
  body?: string;
}

interface Row {
  /** `anybody` has no key at all, and `public` has none in a public league. */
  may: string[];
  /** A request that succeeds, once, for any of them. */
  ask(scene: Scene): Asked | Promise<Asked>;
}

const ADMIN = ['admin'];
const ORGANISERS = [...ADMIN, 'organiser'];
const INSPECTORS = [...ORGANISERS, 'auditor'];
const PLAYERS = [...ORGANISERS, 'player'];
const SCORERS = [...ORGANISERS, 'scorer'];
const KEYS = [...INSPECTORS, 'player', 'scorer'];
const READERS = [...KEYS, 'public'];
const ANYBODY = [...READERS, 'anybody'];

let made = 0;
const fresh = () => `new-${++made}`;
const row = (may: string[], ask: Row['ask'] = () => ({})): Row => ({ may, ask });

const ofAda = ({ ada }: Scene) => ({ id: ada });
const ofNewcomer = async ({ league }: Scene) => ({ id: (await league.addPlayer(fresh())).id });

/** A league holds only ten. This one is sent nothing, because no such event follows. */
async function newWebhook({ league: { webhooks }, url }: Scene) {
  for (const { id } of (await webhooks.list()).items) await webhooks.remove(id);
  return { url, types: ['LeagueCreated' as const] };
}

const ofWebhook = async (scene: Scene) => ({
  id: (await scene.league.webhooks.add(await newWebhook(scene))).id,
});

/** A league holds only twenty. */
async function newSchedule({ league }: Scene) {
  for (const { label } of (await league.schedules.list()).items) await league.schedules.end(label);
  return { label: fresh(), firstAt: '2099-01-01T00:00:00Z', repeat: 'weekly' as const };
}

function inSoloGame(kind: 'rock-paper-scissors' | 'code-break', json?: object) {
  return async ({ league, ada }: Scene) => ({
    id: (await league.placeBid({ kind, playerId: ada, bid: 1 })).id,
    json,
  });
}

function onAdasTurn(move: object) {
  return async ({ league, seedSource, ada, bo }: Scene) => {
    seedSource.nextLetters('rliaeha');
    const { id } = await league.placeBid({ kind: 'word-zap', playerId: ada, bid: 0, seats: 2 });
    await league.joinGame(id, { playerId: bo });
    return { id, json: { playerId: ada, ...move } };
  };
}

async function adasRun({ league, ada }: Scene) {
  const { board } = await league.scores.createBoard({ board: fresh(), period: 'monthly' });
  return { playerId: ada, metadata: { car: 'red' }, scores: [{ board, value: 3, subscore: 1 }] };
}

async function chessResult({ league, ada, bo }: Scene) {
  await league.configure({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  return {
    kind: 'chess',
    sides: [
      { playerIds: [ada], place: 1, score: '1' },
      { playerIds: [bo], place: 2 },
    ],
    note: 'Close',
  };
}

async function reportedByBo(scene: Scene) {
  const { key } = await scene.league.issueKey({ role: 'player', playerId: scene.bo });
  return {
    id: (
      await scene
        .client(key)
        .league(scene.league.slug)
        .enterResult(await chessResult(scene))
    ).id,
  };
}

async function newSeason({ league }: Scene) {
  const { season } = await league.get();
  if (season) await league.callOffSeason(season.label);
  return { label: fresh(), endsAt: '2099-01-01T00:00:00Z', then: 'reset' as const };
}

function inTournament(entered: (scene: Scene) => string[], more: (scene: Scene) => Asked = () => ({})) {
  return async (scene: Scene) => {
    const { kind } = await chessResult(scene);
    const { label } = await scene.league.tournaments.create({
      label: fresh(),
      kind,
      format: 'swiss',
      playerIds: entered(scene),
    });
    return { label, ...more(scene) };
  };
}

const both = ({ ada, bo }: Scene) => [ada, bo];

const L = '/v1/leagues/{slug}';

/** Who may call each route, as the manual has it. */
export const ROUTES: Record<string, Row> = {
  'GET /health': row(ANYBODY),
  'GET /v1/kinds': row(ANYBODY),
  'GET /metrics': row(ADMIN),
  'GET /v1/me': row(KEYS),
  'GET /v1/leagues': row(ANYBODY),
  'POST /v1/leagues': row(ADMIN, () => ({ json: { slug: fresh() } })),
  [`GET ${L}`]: row(READERS),
  [`PATCH ${L}`]: row(ORGANISERS, () => ({ json: { turnSeconds: 9000 + ++made } })),
  [`DELETE ${L}`]: row(ADMIN, async ({ client }) => {
    const { slug } = await client().createLeague(fresh());
    await client().league(slug).configure({ closed: true });
    return { slug };
  }),

  [`POST ${L}/players/{id}/bans`]: row(ORGANISERS, async (scene) => ({
    ...(await ofNewcomer(scene)),
    json: { note: 'Cheated' },
  })),
  [`DELETE ${L}/players/{id}/bans`]: row(ORGANISERS, async (scene) => {
    const { id } = await ofNewcomer(scene);
    await scene.league.banPlayer(id, 'Cheated');
    return { id };
  }),

  [`GET ${L}/keys`]: row(INSPECTORS),
  [`POST ${L}/keys`]: row(ORGANISERS, ({ ada }) => ({ json: { role: 'player', playerId: ada } })),
  [`DELETE ${L}/keys/{id}`]: row(ORGANISERS, async ({ league }) => ({
    id: (await league.issueKey({ role: 'auditor' })).id,
  })),

  [`GET ${L}/invitations`]: row(INSPECTORS),
  [`POST ${L}/invitations`]: row(ORGANISERS, () => ({ json: {} })),
  [`DELETE ${L}/invitations/{id}`]: row(ORGANISERS, async ({ league }) => ({
    id: (await league.invite()).id,
  })),
  'POST /v1/joins': row(ANYBODY, async ({ league }) => ({
    json: { code: (await league.invite()).code, name: fresh() },
  })),

  [`GET ${L}/players`]: row(READERS),
  [`GET ${L}/players/{id}`]: row(READERS, ofAda),
  [`GET ${L}/players/{id}/statement`]: row(READERS, ofAda),
  [`POST ${L}/players`]: row(SCORERS, () => ({ json: { name: fresh() } })),
  [`POST ${L}/imports`]: row(ORGANISERS, () => ({ body: `${fresh()}\n9 1 1 1 5\n` })),
  [`POST ${L}/gradebooks`]: row(INSPECTORS, () => ({ query: '?column=Mark', body: 'Name,ID\nAda,1\n' })),
  [`GET ${L}/players/{id}/top-ups`]: row(READERS, ofAda),
  [`PATCH ${L}/players/{id}`]: row(ORGANISERS, ({ ada }) => ({ id: ada, json: { name: fresh() } })),
  [`DELETE ${L}/players/{id}`]: row(ORGANISERS, ofNewcomer),
  [`POST ${L}/players/{id}/erasures`]: row(ORGANISERS, ofNewcomer),
  [`POST ${L}/players/{id}/corrections`]: row(ORGANISERS, ({ ada }) => ({
    id: ada,
    json: { delta: 1, note: 'Prize' },
  })),

  [`GET ${L}/games`]: row(READERS),
  [`GET ${L}/games/{id}`]: row(READERS, inSoloGame('code-break')),
  [`POST ${L}/games`]: row(PLAYERS, ({ ada }) => ({ json: { kind: 'code-break', playerId: ada, bid: 1 } })),
  [`POST ${L}/games/{id}/moves`]: row(PLAYERS, onAdasTurn({ move: { pass: true } })),
  [`POST ${L}/games/{id}/throws`]: row(PLAYERS, inSoloGame('rock-paper-scissors', { hand: 'rock' })),
  [`POST ${L}/games/{id}/guesses`]: row(PLAYERS, inSoloGame('code-break', { guess: '123' })),
  [`POST ${L}/games/{id}/declines`]: row(PLAYERS, async ({ league, ada, bo }) => ({
    id: (await league.placeBid({ kind: 'word-zap', playerId: bo, bid: 0, seats: 2, invited: [ada] })).id,
    json: { playerId: ada },
  })),
  [`POST ${L}/games/{id}/rematches`]: row(PLAYERS, async ({ league, ada, bo }) => {
    const { id } = await league.placeBid({
      kind: 'word-zap',
      playerId: ada,
      bid: 0,
      seats: 2,
      invited: [bo],
    });
    await league.resign(id, ada);
    return { id, json: { playerId: ada } };
  }),
  [`POST ${L}/games/{id}/seats`]: row(PLAYERS, async ({ league, ada, bo }) => ({
    id: (await league.placeBid({ kind: 'word-zap', playerId: bo, bid: 1, seats: 2 })).id,
    json: { playerId: ada },
  })),
  [`POST ${L}/games/{id}/words`]: row(PLAYERS, onAdasTurn({ word: 'hair' })),
  [`POST ${L}/games/{id}/passes`]: row(PLAYERS, onAdasTurn({})),
  [`POST ${L}/games/{id}/resignations`]: row(PLAYERS, onAdasTurn({})),
  [`POST ${L}/voids`]: row(ORGANISERS, async (scene) => {
    const { id } = await inSoloGame('code-break')(scene);
    await scene.league.resign(id, { playerId: scene.ada });
    return { json: { gameIds: [id], note: 'A mistake' } };
  }),
  [`POST ${L}/games/{id}/voids`]: row(ORGANISERS, async (scene) => {
    const asked = await inSoloGame('code-break', { note: 'A mistake' })(scene);
    await scene.league.resign(asked.id);
    return asked;
  }),

  'GET /v1/dictionaries/english': row(ANYBODY),
  [`POST ${L}/queue`]: row(PLAYERS, ({ ada }) => ({ json: { kind: 'word-zap', playerId: ada } })),
  [`GET ${L}/turns`]: row(READERS, ({ ada }) => ({ query: `?playerId=${ada}` })),
  [`POST ${L}/results`]: row([...SCORERS, 'player'], async (scene) => ({ json: await chessResult(scene) })),
  [`POST ${L}/games/{id}/confirmations`]: row(PLAYERS, reportedByBo),
  [`POST ${L}/games/{id}/rejections`]: row(PLAYERS, reportedByBo),
  [`POST ${L}/players/{id}/awards`]: row(SCORERS, ({ ada }) => ({
    id: ada,
    json: { ref: fresh(), points: 1 },
  })),
  [`POST ${L}/players/{id}/top-ups`]: row(PLAYERS, async ({ league, clock, ada }) => {
    clock.skip(24 * 60 * 60);
    await league.configure({ topUp: 1000 + ++made });
    return { id: ada };
  }),
  [`GET ${L}/players/{id}/ratings`]: row(READERS, ofAda),
  [`GET ${L}/boards`]: row(READERS),
  [`POST ${L}/boards`]: row(ORGANISERS, () => ({ json: { board: fresh() } })),
  [`PATCH ${L}/boards/{board}`]: row(ORGANISERS, async ({ league }) => ({
    id: (await league.scores.createBoard(fresh())).board,
    json: { title: 'Laps', min: 1 },
  })),
  [`POST ${L}/scores`]: row(SCORERS, async (scene) => ({ json: await adasRun(scene) })),
  [`POST ${L}/scores/{id}/voids`]: row(ORGANISERS, async (scene) => ({
    id: (await scene.league.scores.send(await adasRun(scene))).id,
    json: { note: 'Too quick' },
  })),
  [`GET ${L}/scores`]: row(READERS),
  [`GET ${L}/players/{id}/scores`]: row(READERS, ofAda),
  [`GET ${L}/boards/{board}`]: row(READERS, () => ({ id: 'code-break' })),
  [`GET ${L}/groups`]: row(READERS),
  [`GET ${L}/embed`]: row(READERS),
  [`GET ${L}/seasons`]: row(READERS),
  [`POST ${L}/seasons`]: row(ORGANISERS, async (scene) => ({ json: await newSeason(scene) })),
  [`DELETE ${L}/seasons/{label}`]: row(ORGANISERS, async (scene) => ({
    label: (await scene.league.scheduleSeason(await newSeason(scene))).label,
  })),

  [`GET ${L}/tournaments`]: row(READERS),
  [`POST ${L}/tournaments`]: row(ORGANISERS, () => ({
    json: { label: fresh(), kind: 'word-zap', format: 'knockout' },
  })),
  [`GET ${L}/tournaments/{label}`]: row(READERS, inTournament(both)),
  [`GET ${L}/tournaments/{label}/export`]: row(READERS, inTournament(both)),
  [`DELETE ${L}/tournaments/{label}`]: row(ORGANISERS, inTournament(both)),
  [`PATCH ${L}/tournaments/{label}`]: row(
    ORGANISERS,
    inTournament(both, () => ({ json: { hold: true } })),
  ),
  [`POST ${L}/tournaments/{label}/redraws`]: row(ORGANISERS, async (scene) => {
    const { label } = await inTournament(both)(scene);
    await scene.league.tournaments.start(label);
    return { label, json: {} };
  }),
  [`POST ${L}/tournaments/{label}/absences`]: row(
    PLAYERS,
    inTournament(both, ({ ada }) => ({ json: { playerId: ada, round: 1 } })),
  ),
  [`DELETE ${L}/tournaments/{label}/absences/{id}/{round}`]: row(PLAYERS, async (scene) => {
    const { label } = await inTournament(both)(scene);
    await scene.league.tournaments.markAbsent(label, { playerId: scene.ada, round: 1 });
    return { label, id: scene.ada, round: 1 };
  }),
  [`POST ${L}/tournaments/{label}/starts`]: row(ORGANISERS, inTournament(both)),
  [`POST ${L}/tournaments/{label}/entries`]: row(
    PLAYERS,
    inTournament(
      () => [],
      ({ ada }) => ({ json: { playerId: ada } }),
    ),
  ),
  [`DELETE ${L}/tournaments/{label}/entries/{id}`]: row(PLAYERS, inTournament(both, ofAda)),

  [`GET ${L}/leaderboard`]: row(READERS),
  [`GET ${L}/winner`]: row(READERS),
  [`GET ${L}/export`]: row(READERS),
  [`GET ${L}/changes`]: row(READERS),
  [`GET ${L}/report`]: row(INSPECTORS),
  [`GET ${L}/snapshots`]: row(READERS),
  [`POST ${L}/snapshots`]: row(INSPECTORS, () => ({ json: { label: fresh() } })),
  [`GET ${L}/schedules`]: row(READERS),
  [`POST ${L}/schedules`]: row(ORGANISERS, async (scene) => ({ json: await newSchedule(scene) })),
  [`DELETE ${L}/schedules/{label}`]: row(ORGANISERS, async (scene) => ({
    label: (await scene.league.schedules.create(await newSchedule(scene))).label,
  })),
  [`GET ${L}/webhooks`]: row(ORGANISERS),
  [`POST ${L}/webhooks`]: row(ORGANISERS, async (scene) => ({ json: await newWebhook(scene) })),
  [`POST ${L}/webhooks/{id}/retries`]: row(ORGANISERS, async (scene) => ({
    ...(await ofWebhook(scene)),
    json: {},
  })),
  [`DELETE ${L}/webhooks/{id}`]: row(ORGANISERS, ofWebhook),

  [`GET ${L}/events`]: row(READERS),
  [`GET ${L}/events/stream`]: row(READERS),
  [`GET ${L}/archive`]: row(READERS),
  [`GET ${L}/tables/{name}`]: row(READERS, () => ({ id: 'points' })),
  [`GET ${L}/checkpoint`]: row(READERS),
  [`GET ${L}/consistency`]: row(READERS, () => ({ query: '?from=1' })),
  [`GET ${L}/events/{position}/proof`]: row(READERS, () => ({ id: '1' })),
  [`GET ${L}/games/{id}/proof`]: row(READERS, inSoloGame('code-break')),
  [`GET ${L}/backup`]: row(ADMIN),
  [`POST ${L}/audits`]: row(INSPECTORS, () => ({ json: {} })),
  [`POST ${L}/rebuilds`]: row(ORGANISERS),
};
