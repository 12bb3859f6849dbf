import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import type { LeagueClient } from '../../src/client/index.js';
import { newFolder, playledger, through, WITHOUT_SERVER } from '../support/cli.js';
import { addPlayers } from '../support/league-steps.js';
import { useService } from '../support/service.js';

const service = useService();

async function club(...names: string[]) {
  const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const ids = await addPlayers(league, ...names);
  const run = (line: string) =>
    playledger([...through(service, league), ...line.split(' ')], { env: WITHOUT_SERVER });
  async function printed(line: string) {
    const { status, stdout, stderr } = await run(line);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
  return { league, ids, run, printed };
}

async function startCup(league: LeagueClient, playerIds: string[], gamesPerPairing = 1) {
  const cup = { label: 'cup', kind: 'chess', format: 'swiss', hold: true, rounds: 3 } as const;
  await league.tournaments.create({ ...cup, playerIds, gamesPerPairing });
  await league.tournaments.start('cup');
}

const sidesOf = (...ids: string[]) => ids.map((id, index) => ({ playerIds: [id], place: index + 1 }));

describe('an arbiter on the command line', () => {
  it('seeds everybody by rating and then by points, and changes the tournament', async () => {
    const { league, ids, printed } = await club('Ada', 'Bo', 'Cy', 'Dee');
    const [ada, bo, cy, dee] = ids;
    await league.enterResult({ kind: 'chess', sides: sidesOf(cy, ada) });
    await league.correctPoints(dee, { delta: 5, note: 'Prize' });
    await printed('tournament create cup --kind chess --everybody --title Cup --hold');
    expect(await printed('tournament change cup --no-title --no-hold --rounds 3')).toBe(
      'cup: swiss of chess, open, with 4 players.\n',
    );
    const cup = await league.tournaments.get('cup');
    expect(cup).toMatchObject({ hold: false, plannedRounds: 3 });
    expect(cup.standings.map(({ playerId }) => playerId)).toEqual([cy, ada, dee, bo]);
  });

  it('sets a round by hand, and mends a result of an earlier round', async () => {
    const { league, ids, run, printed } = await club('Ada', 'Bo', 'Cy', 'Dee', 'Eve', 'Finn');
    await startCup(league, ids);
    expect(await printed('tournament redraw cup Bo Ada Cy Dee Eve')).toBe(
      [
        'Round 1 of 3, set by hand',
        '  Board  White  Result  Black',
        '  1      Bo     ...     Ada',
        '  2      Cy     ...     Dee',
        '  Eve has a bye',
        '  Finn is absent, for 0\n',
      ].join('\n'),
    );
    expect(await printed('tournament result cup 1 1-0')).toBe('Board 1 of round 1: Bo 1:0 Ada\n');
    expect(await printed('tournament result cup 2 0-0')).toBe('Board 2 of round 1: Cy -:- Dee\n');
    expect(await run('tournament result cup 1 0-1')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('add --mend'),
    });
    await league.tournaments.start('cup');
    expect(await printed('tournament result cup 1 1/2 --round 1 --mend Misread')).toBe(
      'Board 1 of round 1: Bo ½:½ Ada\n',
    );
    expect(await printed('tournament void cup 2 --round 1 --note Postponed')).toBe(
      'Board 2 of round 1: Cy ... Dee\n',
    );
    expect(await printed('tournament pairings cup')).toContain('Round 1 waits for board 2: give --round 1.');
  });

  it('goes on from the round that a mend left a knockout at', async () => {
    const { league, ids, printed } = await club('Ada', 'Bo', 'Cy', 'Dee');
    await league.tournaments.create({
      label: 'cup',
      kind: 'chess',
      format: 'knockout',
      playerIds: ids,
      hold: true,
    });
    await league.tournaments.start('cup');
    for (const board of [1, 2]) await printed(`tournament result cup ${board} 1:0`);
    await league.tournaments.start('cup');
    await printed('tournament void cup 2 --round 1 --note Misread');
    expect(await printed('tournament result cup 2 ½-½')).toMatch(
      /^Board 2 of round 1: \w+ ½:½ \w+ \(not over\)/,
    );
  });

  it('sees a report that waits, and takes an absence back', async () => {
    const { league, ids, run, printed } = await club('Ada', 'Bo', 'Cy');
    const [ada, bo] = ids;
    await startCup(league, ids);
    const { key } = await league.issueKey({ role: 'player', playerId: bo });
    const { id } = await service
      .client(key)
      .league(league.slug)
      .enterResult({ kind: 'chess', tournament: 'cup', sides: sidesOf(bo, ada) });
    expect(await printed('tournament pairings cup')).toContain(
      `0:1     Bo     (reported by Bo as the game ${id})`,
    );
    expect((await run('tournament result cup 1 1-0')).stderr).toContain(`--confirm or --reject, with ${id}`);
    await league.confirmResult(id);
    await printed(`result --void ${id} --note Misread`);
    await league.tournaments.markAbsent('cup', { playerId: ada, round: 2 });
    expect(await printed('tournament present cup --player Ada')).toBe('Ada is present in round 2.\n');
    expect(await league.tournaments.get('cup')).toMatchObject({
      absences: [],
      rounds: [{ pairings: [{ decided: false }, {}] }],
    });
  });

  it.each([
    ['tournament change cup', 'Say what to change'],
    ['tournament result cup 1 1/2 --forfeit', 'A forfeit is 1-0, 0-1 or 0-0.'],
    ['tournament absent cup --player Ada --points 1', 'An absence scores 0 or 0.5.'],
    ['result --void some-game', 'Say why'],
  ])('refuses %s', async (line, advice) => {
    const { run } = await club();
    expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
  });
});

describe("a tournament's papers", () => {
  it('list the steps made by hand, in the same report with and without a service', async () => {
    const { league, ids, run } = await club('Ada', 'Bo', 'Cy', 'Dee', '<Eve>');
    const [ada, bo, cy, dee, eve] = ids;
    await startCup(league, [ada, bo, cy, dee]);
    await league.tournaments.enter('cup', eve);
    await league.tournaments.markAbsent('cup', { playerId: dee, round: 1, points: 0.5 });
    await league.tournaments.redraw('cup', [
      [ada, bo],
      [cy, eve],
    ]);
    const result = { kind: 'chess', tournament: 'cup' };
    const played = await league.enterResult({ ...result, sides: sidesOf(ada, bo) });
    await league.enterResult({ ...result, sides: sidesOf(cy, eve), forfeited: [eve] });
    await league.voidGame(played.id, { note: 'Misread', private: false });

    const report = await (await league.report()).text();
    const stepsIn = (page: string) =>
      /<h2>Tournaments: steps made by hand.*?<\/table>/s.exec(page)?.[0] ?? '';
    expect(stepsIn(report)).toMatch(/was created.*Eve.*entered.*Dee.*by hand.*did not come: .*Eve/s);
    expect(report).not.toContain('<Eve>');
    expect(report).toMatch(/Void of Chess in round 1 of [^<]*<br><bdi>Ada<\/bdi><br><bdi>Bo<\/bdi><td>/);

    const [archive, offline] = ['club.ndjson', 'club.html'].map((name) => join(newFolder(), name));
    await run(`archive --output ${archive}`);
    await playledger(['verify', archive, '--report', offline], { env: WITHOUT_SERVER });
    expect(stepsIn(readFileSync(offline, 'utf8'))).toBe(stepsIn(report));
  });

  it("include FIDE's report file, in seeding order", async () => {
    const { league, ids, printed } = await club('Ada', 'Bo', 'Cy');
    const [ada, bo] = ids;
    await startCup(league, ids);
    await league.enterResult({ kind: 'chess', tournament: 'cup', sides: sidesOf(bo, ada), forfeited: [ada] });
    const file = join(newFolder(), 'cup.trf');
    await printed(`tournament export cup --output ${file}`);
    const lines = (await printed('tournament export cup --as trf')).split('\r\n');
    expect(readFileSync(file, 'utf8')).toBe(lines.join('\r\n'));
    expect(lines.filter((line) => line.startsWith('001')).map((line) => line.slice(80))).toEqual([
      ' 0.0    3     2 w -',
      ' 1.0    2     1 b +',
      ' 1.0    1  0000 - U',
    ]);
  });

  it('have no such file for pairings of several games', async () => {
    const { league, ids } = await club('Ada', 'Bo');
    await startCup(league, ids, 2);
    await expect(league.tournaments.export('cup', { format: 'trf' })).rejects.toMatchObject({
      errors: [{ field: 'format' }],
    });
  });
});
