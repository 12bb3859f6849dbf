import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { fixture, playledger, through } from '../../support/cli.js';
import { useService } from '../../support/service.js';

const service = useService();
const CANVAS = fixture('rosters/canvas-with-assignment.csv');
const NOBODY = { count: 0, first: [] };

it("fills in Canvas's file by ids, says who was left out, and writes nothing", async () => {
  const league = await service.newLeague();
  const players = 'Name,ID,Points\nOdile,00731204,7\n"Quist, Bram",00731377,9\n"Ibarra, Noor",5,1\n';
  await league.importPlayers(Buffer.from(players));
  const { position } = await league.get();
  const testStudent = '"Student, Test",40999,,a1b2,CS 101-A,3\n';
  const before = readFileSync(CANVAS, 'utf8') + testStudent;

  const run = await playledger(['gradebook', '-', '--column', 'Bot contest', ...through(service, league)], {
    input: before,
  });

  expect(run).toMatchObject({
    status: 0,
    stdout: before.replace('ovarnell,CS 101-A,', '$&7').replace('bquist,CS 101-A,', '$&9'),
    stderr:
      'Wrote 2 marks in column 6.\nIn the file, but matched to no player:\n  Line 5: Ibarra, Noor\n' +
      'With a result, but not in the file:\n  Ibarra, Noor\n',
  });
  expect((await league.get()).position).toBe(position);
});

it("adds a tournament's scores to Moodle's file by names, and pipes its exports", async () => {
  const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const bytes = readFileSync(fixture('rosters/moodle-no-id-numbers.csv'));
  await league.importPlayers(bytes);
  const [odile, bram] = await Promise.all(
    ['Odile Varnell', 'Bram Quist'].map((name) => league.playerNamed(name)),
  );
  await league.tournaments.create({
    label: 'cup',
    kind: 'chess',
    format: 'round-robin',
    playerIds: [odile.id, bram.id],
  });
  await league.tournaments.start('cup');
  const run = (line) => playledger([...line.split(' '), ...through(service, league)]);
  expect(await run('tournament result cup 1 1/2')).toMatchObject({ status: 0 });

  const { file, ...report } = await league.gradebooks.fill(bytes, { column: 'Cup', tournament: 'cup' });

  expect(await file.text()).toBe(
    bytes.toString().replace('Groups', '$&,Cup').replace(/,A$/gm, '$&,0.5').replace(/,B$/m, '$&,'),
  );
  const unranked = { count: 1, first: [{ name: 'Noor Ibarra', line: 4 }] };
  expect(report).toEqual({ column: 6, added: true, filled: 2, unmatched: NOBODY, unranked, missing: NOBODY });
  await expect(league.gradebooks.fill(bytes, { column: 'Cup', tournament: 'cup', at: 1 })).rejects.toThrow(
    'at cannot be given with tournament',
  );

  const piped = await Promise.all(['tournament export cup --as gradebook.csv', 'tables players'].map(run));
  for (const { stdout } of piped) expect(stdout).toMatch(/,"?Bram Quist"?,.*\r\n/);
});

it('gives no mark to namesakes who could both be the player, and takes the value of a score board', async () => {
  const league = await service.newLeague();
  await league.scores.createBoard({ board: 'lap', order: 'low', decimals: 3 });
  for (const name of ['Ada', 'Bo']) {
    const { id } = await league.addPlayer(name);
    await league.scores.send({ playerId: id, scores: [{ board: 'lap', value: 61.532 }] });
  }
  const bytes = Buffer.from('Name;ID\nAda;1\nAda;2\nBo;3\n');
  const { file, unmatched } = await league.gradebooks.fill(bytes, { column: 'Lap', board: 'lap' });
  expect(await file.text()).toBe('Name;ID;Lap\nAda;1;\nAda;2;\nBo;3;61,532\n');
  expect(unmatched.first.map(({ line }) => line)).toEqual([2, 3]);
});
