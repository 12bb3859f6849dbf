import { describe, expect, it } from '@jest/globals';
import { startProxy } from '../client/flaky-proxy.js';
import {
  boardOf,
  canLendTerminal,
  launch,
  launchOnTerminal,
  playledger,
  through,
  typed,
} from '../support/cli.js';
import { useService } from '../support/service.js';
import { SHORT_PAUSES } from './short-pauses.js';
import { transcript } from './transcript.js';

const service = useService();
const ASK_WORD = 'Enter a word to play (or press enter to pass) ';

async function newTable() {
  const league = await service.newLeague();
  return { league, zap: ['zap', ...through(service, league)] };
}

describe('at one keyboard', () => {
  it('matches the sample run, as a friendly in the league zap', async () => {
    const { input, piped } = transcript('word-zap.txt');
    service.seedSource.nextLetters('snsawnol', 'taheedb');
    expect(await playledger(['zap', ...through(service)], { input })).toMatchObject({
      status: 0,
      stdout: piped,
      stderr: '',
    });
    expect(await boardOf(service.client().league('zap'))).toBe('Luke\n0 0 0 0 100\nLeia\n0 0 0 0 100\n');
  });

  (canLendTerminal ? it : it.skip)('matches it on a real terminal too', async () => {
    const sample = transcript('word-zap.txt');
    service.seedSource.nextLetters('snsawnol', 'taheedb');
    expect(await sample.typeAt(launchOnTerminal((await newTable()).zap))).toBe(sample.screen);
  });

  it('stakes points in main with --bid, and then takes real words only', async () => {
    service.seedSource.nextLetters('nefgeaz', 'taheedb');
    const input = typed('2', 'Luke', 'Leia', 'feed', 'zfa', 'GENE', 'heed', '/resign');
    const { stdout } = await playledger(['zap', '--bid', '10', ...through(service)], { input });
    expect(stdout).toContain(`n e f g e a z\n${ASK_WORD}Check your letters and try again!`);
    expect(stdout).toContain(`n e f g e a z\n${ASK_WORD}That is not in the dictionary. Try again!`);
    expect(stdout).toContain(
      typed(
        `f a z\n${ASK_WORD}Luke is out of the game!\n`,
        'Leia wins!!',
        'Luke now has 90 points.',
        'Leia now has 110 points.',
      ),
    );
    expect(await boardOf(service.client().league())).toBe('Leia\n1 1 0 0 110\nLuke\n1 0 1 0 90\n');
  });

  it('asks again for a bad count or name, and stores nothing until the last name', async () => {
    const { league, zap } = await newTable();
    await league.importPlayers(Buffer.from('Poor\n0 0 0 0 4\n'));
    const run = await playledger([...zap, '--bid', '5'], {
      input: typed('1', 'two', '2', '', 'poor', 'Bo', 'BO'),
    });
    expect(run.stdout.match(/This game needs 2 to 32 players!/g)).toHaveLength(2);
    expect(run.stdout).toContain('#1: A name must not be blank.');
    expect(run.stdout).toContain('#1: poor does not have enough points to play!');
    expect(run.stdout).toContain('#2: BO is already playing!');
    expect(run.status).toBe(0);
    expect(await league.get()).toMatchObject({ players: 1 });
  });

  it('is a tie after 100 rounds', async () => {
    const { stdout } = await playledger((await newTable()).zap, {
      input: typed('2', 'Al', 'Bo') + '\n'.repeat(200),
    });
    expect(stdout.match(/Next round/g)).toHaveLength(99);
    expect(stdout).toMatch(/\nAfter 100 rounds, Al and Bo tie!!\n$/);
  });

  it.each([
    ['end of input', 0],
    ['Ctrl-C', 0],
    ['a server that goes away', 1],
  ])('offers the game again after %s', async (ending, status) => {
    const { league, zap } = await newTable();
    const proxy = await startProxy(service.url);
    service.seedSource.nextLetters('snsawno', 'taheedb');
    const session = launch(['zap', ...through(proxy, league)], { env: SHORT_PAUSES });
    session.child.stdin.write('2\r\nLuke\r\nLeia\r\nsaw\r\n');
    await session.shows(`t a h e e d b\n${ASK_WORD}`);
    proxy.close();
    if (ending === 'Ctrl-C') session.child.kill('SIGINT');
    else session.child.stdin.end(ending === 'end of input' ? '' : 'heed\n');
    expect(await session.ended).toMatchObject({ status, stderr: expect.stringContaining('stays open') });

    const { stdout } = await playledger(zap, { input: typed('2', 'leia', 'luke', 'y', 'heed') });
    expect(stdout).toContain('Okay! Next round!\n\nLuke, it is your turn!\nYour letters are: n s n o\n');
  });

  it('frees the bids when someone cannot be seated', async () => {
    const { league, zap } = await newTable();
    const busy = await league.addPlayer('Busy');
    for (let games = 0; games < 20; games++)
      await league.placeBid({ kind: 'code-break', playerId: busy.id, bid: 1 });
    const run = await playledger([...zap, '--bid', '5'], { input: typed('2', 'Al', 'Busy') });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('20 open games') });
    expect(await league.playerNamed('Al')).toMatchObject({ available: 100 });
  });
});

describe('with keys', () => {
  it('lets two players meet, each at their own terminal', async () => {
    const league = await service.newLeague();
    async function sitDown(name: string) {
      const { key } = await league.issueKey({ role: 'player', playerId: (await league.addPlayer(name)).id });
      return launch(['zap', ...through(service, undefined, key)]);
    }
    service.seedSource.nextLetters('snsawno', 'taheedb');

    const luke = await sitDown('Luke');
    luke.type('2', 'saw');
    await luke.shows('Waiting for 1 more player to join...');
    const leia = await sitDown('Leia');
    await leia.shows('A game of 2 players with no bid is waiting, with Luke seated.\nJoin it (y/n)? ');
    leia.type('y', 'taheedb');

    expect((await luke.ended).stdout).toMatch(/Leia plays "taheedb"!\n\nLeia wins!!\n$/);
    expect((await leia.ended).stdout).toMatch(/Great job!\n\nLeia wins!!\n$/);
  });

  it('turns an auditor away before the first question', async () => {
    const { key } = await (await service.newLeague()).issueKey({ role: 'auditor' });
    const run = await playledger(['zap', ...through(service, undefined, key)]);
    expect(run).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining("a player's") });
  });
});
