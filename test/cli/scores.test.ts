import { beforeAll, describe, expect, it } from '@jest/globals';
import { parseValue } from '../../src/cli/arguments.js';
import { type LeagueClient, Playledger } from '../../src/client/index.js';
import { playledger, through, typed, WITHOUT_SERVER } from '../support/cli.js';
import { useService } from '../support/service.js';

const service = useService();
let league: LeagueClient;

const run = (line: string, input?: string) =>
  playledger([...through(service, league), ...line.split(' ')], { env: WITHOUT_SERVER, input });

async function printed(line: string) {
  const { status, stdout, stderr } = await run(line);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

const send = (id: string, name: string, board: string, value: number) =>
  league.scores.send({ playerId: `ext:${id}`, name, scores: [{ board, value }] });

beforeAll(async () => {
  league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  await league.addPlayer({ name: 'Ada', externalId: 'u1' });
  await league.addPlayer({ name: 'Bo', externalId: 'bo+games@example.org' });
});

describe('board', () => {
  it('makes, changes and lists a board', async () => {
    await printed(
      'board create golf --title Golf --order low --keep sum --period monthly --min -18 --max 90',
    );
    expect(await printed('board change golf --no-max --closed')).toBe(
      'golf (Golf): order=low keep=sum period=monthly decimals=0 show=number min=-18 closed\n',
    );
    await printed('board change golf --no-closed');
    expect(await printed('board list')).toMatch(/^points +points .* 2 players\ngolf +score .* min=-18\n$/);
  });

  it('prints friends with their overall ranks, and the points too', async () => {
    await league.scores.createBoard('stars');
    await send('u1', 'Ada', 'stars', 5);
    await send('u3', 'Cy', 'stars', 9);
    expect(await printed('board show stars --player Ada --player ext:nobody')).toBe(
      'stars has 1 player.\n1.  Ada  5  (2 overall)\n',
    );
    expect(await printed('board show points --around ext:u3 --limit 1')).toMatch(/^1\. {2}Cy {2}100$/m);
  });
});

describe('score', () => {
  it('sends, lists, shows and voids a run', async () => {
    await league.scores.createBoard({ board: 'lap', order: 'low', decimals: 3, show: 'time' });
    await league.scores.createBoard({ board: 'coins', keep: 'sum' });
    const line = 'score send ext:u4 lap=61.532 coins=-40/3 --name Dee --ref run-1 --metadata {"car":"red"}';
    const [id, ...ranks] = (await printed(line)).split('\n');
    expect(ranks).toEqual(['lap    1:01.532  rank 1  improved', 'coins  -40       rank 1  improved', '']);
    await printed(line);

    const listed = await printed('score list --board lap --player Dee');
    expect(listed).toMatch(/^\S+ {2}\S+Z {2}Dee {2}coins=-40\/3 lap=1:01.532 {2}\{"car":"red"\}\n$/);
    expect(await printed('score show ext:u4')).toMatch(/^coins +-40\/3 +rank 1 {2}1 run$/m);
    expect(await printed(`score void ${id} --note Wall`)).toBe(
      'The run no longer counts on coins and lap.\n',
    );
    expect(await printed('score list --player Dee --limit 1')).toBe(listed.replace('{', 'voided  {'));
    expect((await league.scores.of('ext:u4')).items).toEqual([]);
  });

  it('never rounds a value', () => {
    expect(['999999999.999999', '-0.000001', '1.50000000000000000'].map(parseValue)).toEqual([
      999999999.999999, -0.000001, 1.5,
    ]);
    for (const value of ['1.00000000000000001', '1e3', '', '1,5'])
      expect(() => parseValue(value)).toThrow('15 digits');
  });
});

it('bans a player, and lifts the ban by their name', async () => {
  await league.scores.createBoard('gems');
  await send('u5', 'Eve', 'gems', 7);
  expect(await printed('ban ext:u5 --note Cheat')).toBe('ext:u5 is banned.\n');
  await expect(send('u5', 'Eve', 'gems', 8)).rejects.toMatchObject({ code: 'player-banned' });
  expect(await printed('ban Eve --lift')).toBe('Eve is no longer banned.\n');
  expect(await league.winner({ board: 'gems' })).toMatchObject({ name: 'Eve', value: 7 });
});

it('issues a key that takes external ids, and expires', async () => {
  const expiresAt = new Date(service.clock.nowMs() + 3_600_000).toISOString();
  const key = (await printed(`key scorer --external-ids --expires-at ${expiresAt}`)).trim();
  expect((await league.keys()).items).toMatchObject([{ externalIds: true, expiresAt }]);
  const scorer = new Playledger({ url: service.url, key }).league(league.slug);
  expect(await scorer.player('ext:u1')).toMatchObject({ name: 'Ada' });
});

describe('ext: names a player', () => {
  it.each([
    ['award ext:u1 --ref quiz --points 5', 'Ada has 105 points.'],
    ['history --player ext:u1', 'Ada: the changes add up to'],
    ['result chess ext:u1 ext:bo+games@example.org', 'is finished'],
    ['tournament create cup --kind chess --player ext:u1 --everybody', 'cup: swiss of chess, open'],
  ])('in %s', async (line, expected) => {
    expect(await printed(line)).toContain(expected);
  });

  it('at the prompt of zap, where an unknown one is not added as a name', async () => {
    const { stdout } = await run('zap', typed('2', 'ext:nobody', 'ext:u1', 'Ada'));
    expect(stdout).toMatch(/No such player found\..*Ada is already playing!/s);
  });
});

it.each([
  ['board craete lap', 'Did you mean create?'],
  ['board change lap', 'Say what to change'],
  ['board change lap --order high', "unknown option '--order'"],
  ['score send Ada 40', 'BOARD=VALUE'],
  ['score void ID', '--note'],
  ['ban Ada', 'Say why'],
  ['ban Ada --lift --note Sorry', 'cannot be used with'],
])('"playledger %s" is wrong usage', async (line, cause) => {
  expect(await run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
