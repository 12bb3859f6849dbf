import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from '@jest/globals';
import type { Summary } from '../../../src/client/index.js';
import { startProxy } from '../../client/flaky-proxy.js';
import { start } from '../../support/cli.js';
import { recordsOf } from '../../support/outside-checker.js';
import { RandomHistory } from '../../support/random-history.js';
import { ADMIN_KEY, useService } from '../../support/service.js';
import { historyOf } from '../../support/forgery.js';
import { classList } from '../../support/tables.js';

// A download that is broken off is logged as an error.
const service = useService({ PLAYLEDGER_LOG_LEVEL: 'silent' });

/** A response that is not read until the test reads it. */
async function open(
  league,
  path,
  { key = ADMIN_KEY as string | null, headers = {}, url = service.url } = {},
) {
  const all = { ...headers, ...(key && { authorization: `Bearer ${key}` }) };
  const request = get(`${url}/v1/leagues/${league.slug}${path}`, { headers: all, agent: false });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  expect(response.statusCode).toBe(200);
  return response;
}

/** The whole events that come until `last`, or until the service hangs up. */
async function heard(response, last = Infinity) {
  const events: { position: number }[] = [];
  let rest = '';
  try {
    for await (const chunk of response.setEncoding('utf8')) {
      const messages = (rest + chunk).split('\n\n');
      rest = messages.pop()!;
      for (const [, id, data] of messages.map((message) => /^id: (\d+)\ndata: (.*)$/.exec(message) ?? [])) {
        if (data === undefined) continue;
        events.push(JSON.parse(data));
        if (events.at(-1)!.position !== Number(id))
          throw new Error(`The id ${id} is not its event's position.`);
        if (Number(id) >= last) return events;
      }
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') throw error;
  }
  return events;
}

const ID = '00000000-0000-4000-8000-000000000000';
const positionsOf = (events) => events.map(({ position }) => position);
const from = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

describe('the live stream', () => {
  it('resumes from any position with no gap or repeat, while two instances write', async () => {
    const league = await service.newLeague();
    const other = await service.anotherInstance();
    const LAST = 100;
    const writers = [league, other.client().league(league.slug)].map(async (client, seed) => {
      const writer = new RandomHistory(client, seed);
      while ((await client.get()).head.position < LAST) await writer.play(5);
    });
    const hop = async (stride, resume) => {
      const events: { position: number }[] = [];
      for (let after = 0; after < LAST; after = events.at(-1)!.position)
        events.push(...(await heard(await resume(after), Math.min(LAST, after + stride))));
      return events;
    };
    const listeners = [
      hop(LAST, (after) => open(league, `/events/stream?after=${after}`)),
      hop(1, (after) => open(league, `/events/stream?after=${after}`)),
      hop(7, (after) =>
        open(league, '/events/stream?after=0', { url: other.url, headers: { 'last-event-id': after } }),
      ),
    ];
    const [lists] = await Promise.all([Promise.all(listeners), ...writers]);
    const { events } = await historyOf(league);
    for (const list of lists) expect(list).toEqual(events.slice(0, LAST));
  });

  it('starts at the head by default, and sees another instance’s write', async () => {
    const league = await service.newLeague();
    const far = (await service.anotherInstance()).client().league(league.slug);
    const stream = await open(league, '/events/stream');
    expect(stream.headers['content-type']).toBe('text/event-stream');
    const { receipt } = await far.addPlayer('Ada');
    expect(await heard(stream, 2)).toMatchObject([{ type: 'PlayerAdded', hash: receipt.hash }]);
  });

  it('loses nothing for a plain EventSource that is cut off before its first event', async () => {
    const league = await service.newLeague({ public: true });
    let isCut = false;
    const proxy = await startProxy(service.url, () => (isCut ? 'lose-request' : undefined));
    const script = `const source = new EventSource('${proxy.url}/v1/leagues/${league.slug}/events/stream');
      source.onopen = () => console.log('open');
      source.onmessage = ({ data }) => console.log(JSON.parse(data).type);
      process.stdin.resume();`;
    const listener = start(process.execPath, ['--experimental-eventsource', '-e', script]);
    await listener.shows('open\n');
    isCut = true;
    proxy.cutConnections();
    await league.addPlayer('Ada');
    isCut = false;
    await listener.shows('open\n');
    await league.configure({ closed: true });
    expect(await listener.shows('LeagueConfigured')).toBe('PlayerAdded\nLeagueConfigured');
    listener.child.kill();
  });

  it.each([
    ['?after=2', {}],
    ['?after=-1', {}],
    ['?type=Nothing', {}],
    ['?about=Ada', {}],
    [`?about=${Array(9).fill(ID).join()}`, {}],
    [`?playerId=${ID}&involving=${ID}`, {}],
    ['', { 'last-event-id': '2' }],
    ['', { 'last-event-id': 'x' }],
  ])('refuses a start that is no position of the league, or a bad filter: %s %j', async (query, headers) => {
    const { slug } = await service.newLeague();
    const answer = await service.request('GET', `/v1/leagues/${slug}/events/stream${query}`, { headers });
    expect(answer).toMatchObject({ status: 400, body: { code: 'invalid-request' } });
  });

  it('drops whoever loses the right to listen, sends them nothing later, and keeps the others', async () => {
    const league = await service.newLeague({ public: true });
    const far = (await service.anotherInstance()).client().league(league.slug);
    const ada = await league.addPlayer('Ada');
    const auditor = await league.issueKey({ role: 'auditor' });
    const player = await league.issueKey({ role: 'player', playerId: ada.id });
    const kept = await league.issueKey({ role: 'auditor' });
    const losses = [
      [auditor.key, () => far.revokeKey(auditor.id)],
      [player.key, () => far.removePlayer(ada.id)],
      [null, () => far.configure({ public: false })],
    ] as const;
    const staying = await open(league, '/events/stream?after=0', { key: kept.key });
    for (const [key, lose] of losses) {
      const stream = await open(league, '/events/stream', { key });
      const summed = await open(league, '/events/stream?about=&summaries=true', { key });
      await lose();
      await far.issueKey({ role: 'auditor' });
      expect(await heard(stream)).toEqual([]);
      expect(await text(summed)).not.toContain('data:');
    }
    const { head } = await league.get();
    expect(positionsOf(await heard(staying, head.position))).toEqual(from(1, head.position));
  });
});

describe('a filtered stream', () => {
  /** The events that it gives until a summary has reached `last`. */
  async function followed(league, filter, last: Promise<number>) {
    const [events, summaries, stop] = [[] as unknown[], [] as Summary[], new AbortController()];
    const stopAtLast = async () => {
      if ((await last) === summaries.at(-1)?.head.position) stop.abort();
    };
    const onSummary = (summary) => void (summaries.push(summary), stopAtLast());
    for await (const event of league.follow({ ...filter, after: 0, onSummary, signal: stop.signal }))
      events.push(event);
    return { events, summaries };
  }

  it('gives what the log gives, live and from the past', async () => {
    const league = await service.newLeague();
    const [ada, bo] = [(await league.addPlayer('Ada')).id, (await league.addPlayer('Bo')).id];
    const shared = await league.placeBid({ kind: 'word-zap', playerId: ada, bid: 5, seats: 2 });
    const filters = [
      { type: 'BidPlaced' },
      { playerId: ada },
      { involving: ada },
      { gameId: shared.id },
      { gameId: shared.id, playerId: bo, type: 'BidPlaced' },
    ] as const;
    let reachEnd!: (position: number) => void;
    const last = new Promise<number>((resolve) => (reachEnd = resolve));
    const live = [...filters, { about: [ada] }].map((filter) => followed(league, filter, last));
    await league.joinGame(shared.id, bo);
    await league.resign(shared.id, bo);
    await league.voidGame(shared.id, 'A mistake');
    const own = await league.placeBid({ kind: 'code-break', playerId: ada, bid: 5 });
    await league.placeBid({ kind: 'code-break', playerId: bo, bid: 5 });
    const { receipt } = await league.addPlayer('Cy');
    reachEnd(receipt.position);

    for (const [index, filter] of filters.entries()) {
      const { items } = await league.events(filter);
      expect(items).not.toEqual([]);
      expect((await live[index]!).events).toEqual(items);
      const past = await open(league, `/events/stream?after=0&${new URLSearchParams(filter)}`);
      expect(await heard(past, items.at(-1)!.position)).toEqual(items);
    }
    const { events: all } = await historyOf(league);
    const { events, summaries } = await live.at(-1)!;
    const isAdas = ({ data }) => data.playerId === ada || [shared.id, own.id].includes(data.gameId);
    expect(events).toEqual(all.filter(isAdas));
    expect(new Set(summaries.flatMap(({ types }) => types))).toEqual(new Set(all.map(({ type }) => type)));
    expect(receipt).toMatchObject(summaries.at(-1)!.head);
  });

  it('tells of the lobby after a game of two, and not after a game of one', async () => {
    const league = await service.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    for (const [bid, lobby] of [
      [{ kind: 'code-break' }, false],
      [{ kind: 'word-zap', seats: 2 }, true],
    ] as const) {
      const { receipt } = await league.placeBid({ ...bid, playerId, bid: 1 });
      const { events, summaries } = await followed(league, { about: [] }, Promise.resolve(receipt.position));
      expect({ events, summaries }).toMatchObject({ events: [], summaries: [{ lobby }] });
    }
  });
});

describe('a history larger than the network can hold', () => {
  const HEAD = 16_001;
  let league, stalled, dropped;

  beforeAll(async () => {
    league = await service.newLeague();
    await league.importPlayers(classList(HEAD - 1));
    // The listener that never reads begins here, so that the other tests pass the time until it is dropped.
    const asked = once(service.service.app.getHttpServer(), 'request');
    stalled = await open(league, '/events/stream?after=0');
    dropped = once((await asked)[1], 'close');
  });

  it('streams whole to a listener that keeps up, beside one that does not', async () => {
    const events = await heard(await open(league, '/events/stream?after=0'), HEAD);
    expect(positionsOf(events)).toEqual(from(1, HEAD));
  });

  it('is archived up to the head of the request, whatever is written meanwhile', async () => {
    const download = await open(league, '/archive');
    await league.addPlayer('Latecomer');
    const archive = await text(download);
    expect(archive).not.toContain('Latecomer');
    const [header, ...records] = recordsOf(archive);
    expect(header.head.position).toBe(HEAD);
    expect(records.map(({ record }) => record[0]).join('')).toBe(
      `${'e'.repeat(HEAD)}${'t'.repeat(HEAD - 1)}e`,
    );
  });

  it('has its download broken off by an erasure', async () => {
    const download = await open(league, '/archive');
    await league.erasePlayer((await league.winner()).id);
    let archive = '';
    download.setEncoding('utf8').on('data', (chunk) => (archive += chunk));
    await expect(once(download, 'end')).rejects.toMatchObject({ code: 'ECONNRESET' });
    expect(archive).not.toContain('"record":"end"');
  });

  it('is still given out after more abandoned downloads than may run at once', async () => {
    for (let count = 0; count < 10; count++) {
      const asked = once(service.service.app.getHttpServer(), 'request');
      const download = await open(league, '/archive');
      const closed = once((await asked)[1], 'close');
      download.destroy();
      await closed;
    }
  });

  it('drops the listener that cannot keep up, which then resumes where it was', async () => {
    await dropped;
    const first = positionsOf(await heard(stalled));
    expect(first.length).toBeLessThan(HEAD);
    const resumed = await open(league, '/events/stream', { headers: { 'last-event-id': first.at(-1) } });
    expect([...first, ...positionsOf(await heard(resumed, HEAD))]).toEqual(from(1, HEAD));
  });
});
