import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { startProxy } from '../client/flaky-proxy.js';
import { boardOf, canLendTerminal, folderWith, launch, launchOnTerminal, newFolder } from '../support/cli.js';
import { playledger, textOf, through, typed, WITHOUT_SERVER } from '../support/cli.js';
import { useService } from '../support/service.js';
import { SHORT_PAUSES } from './short-pauses.js';
import { transcript } from './transcript.js';

const service = useService();
const onTerminal = canLendTerminal ? it : it.skip;
const PROMPT = 'Please enter a command [list, add, remove, play, winner, quit]: ';
const FAREWELL = 'Thank you for playing!\n\nPlayers info successfully saved.\n\n';

async function leagueWithAda(settings = {}) {
  const league = await service.newLeague(settings);
  return { league, ada: await league.addPlayer('Ada'), play: ['play', ...through(service, league)] };
}

describe('the screens', () => {
  it('match the first sample run, with none of the server loaded', async () => {
    const { input, piped } = transcript('console.txt');
    const cwd = folderWith('clean.txt');
    service.seedSource.nextSecrets('453', '123', '807');
    const run = await playledger(['play', ...through(service)], { cwd, input, env: WITHOUT_SERVER });
    expect(run).toMatchObject({ status: 0, stdout: piped, stderr: '' });
    expect(textOf(cwd, 'output.txt')).toBe(
      'Lisa Smith\n17 13 2 2 105\nAndrew Whittaker\n7 0 7 0 55\nSteve Jobs\n2 1 1 0 0\n',
    );
  });

  onTerminal('match it on a real terminal too', async () => {
    const sample = transcript('console.txt');
    const play = ['play', ...through(service, await service.newLeague())];
    service.seedSource.nextSecrets('453', '123', '807');
    expect(await sample.typeAt(launchOnTerminal(play, { cwd: folderWith('clean.txt') }))).toBe(sample.screen);
  });

  it('match the run with no players.txt, typed with CRLF', async () => {
    const { input, piped } = transcript('console-no-file.txt');
    const play = ['play', ...through(service, await service.newLeague())];
    const run = await playledger(play, { input: input.replaceAll('\n', '\r\n') });
    expect(run).toMatchObject({ status: 0, stdout: piped });
    expect(run.stderr).toContain('There is no players.txt');
  });

  it('ask again after a bad bid, game or hand, down to the last point', async () => {
    const { play } = await leagueWithAda();
    service.seedSource.nextSecrets('rock', 'paper');
    const input = typed(
      ' PLAY ',
      'ada',
      '1.5',
      '99',
      'x',
      'R',
      'constructor',
      's',
      'debug',
      'play',
      'Ada',
      'r',
      's',
    );
    const game = 'Which game ([r]Rock-Paper-Scissors, [c]Code Break)? ';
    const hand = 'What is your choice (r: rock / p: paper / s: scissors)? ';
    expect((await playledger(play, { input })).stdout).toBe(
      typed(
        'Players info successfully loaded.\n',
        `${PROMPT}Name: ${'How many points to bid (1-100)? '.repeat(2)}${game}${game}Let's play Rock-Paper-Scissors!`,
        `${hand}${hand}Computer chose rock, you chose scissors.`,
        'You lose!\nYou now have only 1 point left.\n',
        `${PROMPT}Debug mode is ON.\n`,
        `${PROMPT}Name: Bidding one last point.`,
        `${game}Let's play Rock-Paper-Scissors!`,
        'DEBUG: Computer chose paper.',
        `${hand}Computer chose paper, you chose scissors.`,
        'You win!\nYou now have 2 points.\n',
      ) +
        PROMPT +
        FAREWELL,
    );
  });

  it('have a line for an empty board, a blank name and an unknown command, which stays text', async () => {
    const play = ['play', ...through(service, await service.newLeague())];
    const { stdout } = await playledger(play, { input: typed('winner', 'add', ' ', 'Bo', 'Wipe\u001b[2J') });
    expect(stdout).toContain('There is no winner.\n');
    expect(stdout).toContain('Name: A name must not be blank.\nName: Successfully added player Bo.\n');
    expect(stdout).toContain('Invalid command: Wipe\\u001b[2J\n');
  });

  it('go on after a refusal, whose cause is on standard error', async () => {
    const { league, play } = await leagueWithAda();
    await league.configure({ closed: true });
    const run = await playledger(play, { input: typed('play', 'Ada', '5', 'c', 'winner') });
    expect(run.stderr).toContain('This league is closed');
    expect(run.stdout).toContain('Ada has 100 points, and never played a game.');
  });

  it("offer a player's key only what it may do, in its own league", async () => {
    const { league, ada } = await leagueWithAda();
    const { key } = await league.issueKey({ role: 'player', playerId: ada.id });
    service.seedSource.nextSecrets('453');
    const run = await playledger(['play', '--url', `${service.url}/#key=${key}`], {
      input: typed('debug', 'play', '10', 'c', '453'),
    });
    expect(run.stdout).toContain('[list, play, winner, quit]: Invalid command: debug\n');
    expect(run.stdout).toContain('[list, play, winner, quit]: How many points to bid (1-100)? ');
    expect(run.stdout).toContain('You now have 110 points.');
    expect(run).toMatchObject({ status: 0, stderr: "debug needs an organiser's key.\n" });
  });

  it('let a caller with no key look at a public league', async () => {
    const { league } = await leagueWithAda({ public: true });
    const run = await playledger(['play', '--url', service.url, '--league', league.slug], {
      input: 'winner',
    });
    expect(run.stdout).toContain('[list, winner, quit]: Ada has 100 points');
  });
});

describe('players.txt and output.txt', () => {
  it('is not read by a league that has had a player, though --fresh starts one from it', async () => {
    const { league, ada, play } = await leagueWithAda();
    await league.removePlayer(ada.id);
    const cwd = folderWith('clean.txt', 'Players.TXT');

    const resumed = await playledger(play, { cwd });
    expect(resumed.stdout).toMatch(/^Players info comes from the league's history.*not loaded.\n/);
    expect(resumed.stderr).toMatch(/players.txt was not read.*--fresh/);
    expect(await boardOf(league)).toBe('');

    await service.newLeague({ slug: 'play-1' });
    const fresh = await playledger(['play', '--fresh', ...through(service)], { cwd });
    expect(fresh.stderr).toContain('--league play-2');
    expect(await service.client().league('play-2').get()).toMatchObject({ players: 3 });
  });

  it('counts as loaded only while it holds the first import or the present board', async () => {
    const play = ['play', ...through(service, await service.newLeague())];
    const cwd = folderWith('clean.txt');
    const opening = async () => (await playledger(play, { cwd })).stdout.split('\n')[0];
    await playledger(play, { cwd, input: typed('add', 'Ada') });
    expect(await opening()).toBe('Players info successfully loaded.');
    writeFileSync(join(cwd, 'players.txt'), textOf(cwd, 'output.txt'));
    expect(await opening()).toBe('Players info successfully loaded.');
    writeFileSync(join(cwd, 'players.txt'), textOf(cwd, 'output.txt').replace('105', '500'));
    expect(await opening()).toContain('players.txt differs, and was not loaded.');
  });

  it('has each of its errors printed once', async () => {
    const cwd = newFolder();
    writeFileSync(join(cwd, 'players.txt'), 'Ada\n1 1 0 0 5\nBo\n1 1 0 0 -5\nCy\n1 1 0 0 -6\n');
    const run = await playledger(['play', ...through(service, await service.newLeague())], { cwd });
    expect(run.stdout).toMatch(/^ERROR: Cannot load players info.\n/);
    expect(run.stderr.match(/Line \d+:/g)).toEqual(['Line 4:', 'Line 6:']);
  });

  it("prints the specification's error when output.txt cannot be written", async () => {
    const { play } = await leagueWithAda();
    const cwd = newFolder();
    mkdirSync(join(cwd, 'output.txt'));
    const run = await playledger(play, { cwd, input: 'quit\n' });
    expect(run.status).toBe(1);
    expect(run.stdout).toMatch(/Thank you for playing!\n\nERROR: Cannot save players info.\n\n$/);
    expect(run.stderr).toContain('Cannot write output.txt');
    expect(readdirSync(cwd)).toEqual(['output.txt']);
  });
});

describe('a game cut short', () => {
  async function midGame(args: string[], begin = launch) {
    service.seedSource.nextSecrets('453');
    const session = begin(args);
    session.type('play', 'Ada', '100', 'c', '123');
    await session.shows('Trial #2: ');
    return session;
  }

  async function expectItGoesOn(play: string[]) {
    const { stdout } = await playledger(play, { input: typed('play', 'Ada', 'y', '453') });
    expect(stdout).toContain(
      typed(
        'Ada has an unfinished game of Code Break for 100 points.',
        "Continue it (y/n)? Let's play Code Break!",
        'Find the secret code in less than 5 guesses to win.',
        'Trial #1: 123\nWrong code!\nCorrect digit(s): 1 / Misplaced number(s): 0\nNumber of trials left: 4',
        'Trial #2: Correct code!\nYou win!\nYou now have 200 points.',
      ),
    );
  }

  it.each(['end of input', 'SIGINT', 'SIGTERM'] as const)(
    'by %s is a quit, and is offered again',
    async (ending) => {
      const { play } = await leagueWithAda();
      const session = await midGame(play);
      if (ending === 'end of input') session.child.stdin.end();
      else session.child.kill(ending);

      const run = await session.ended;
      expect(run.status).toBe(0);
      expect(run.stdout.endsWith(`Trial #2: ${FAREWELL}`)).toBe(true);
      expect(run.stderr).toContain('stays open, with its bid of 100 points held');
      expect(textOf(session.cwd, 'output.txt')).toBe('Ada\n0 0 0 0 100\n');
      await expectItGoesOn(play);
    },
  );

  onTerminal.each([
    ['Ctrl-C', '\u0003'],
    ['Ctrl-D', '\u0004'],
  ])('by %s on a terminal is a quit', async (_, key) => {
    const session = await midGame((await leagueWithAda()).play, launchOnTerminal);
    session.child.stdin.write(key);
    const run = await session.ended;
    expect(run.status).toBe(0);
    expect(run.stdout).toContain('\nThank you for playing!');
    expect(existsSync(join(session.cwd, 'output.txt'))).toBe(true);
  });

  it('by a server that goes away fails, keeps output.txt, and is offered again', async () => {
    const { league, play } = await leagueWithAda();
    const proxy = await startProxy(service.url);
    const session = await midGame(['play', ...through(proxy, league)], (args) =>
      launch(args, { env: SHORT_PAUSES }),
    );
    writeFileSync(join(session.cwd, 'output.txt'), 'as it was');
    proxy.close();
    session.type('456');

    const run = await session.ended;
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/stays open.*\nplayledger: No answer from .*connection refused\)\n$/);
    expect(textOf(session.cwd, 'output.txt')).toBe('as it was');
    await expectItGoesOn(play);
  });

  it('names the deadline that its last move set', async () => {
    const { league, play } = await leagueWithAda();
    const session = await midGame(play);
    service.clock.skip(60);
    session.type('456');
    session.child.stdin.end();

    const { stderr } = await session.ended;
    const [game] = (await league.games()).items;
    expect(stderr).toContain(`before ${game!.deadline!.slice(0, 19)}Z`);
  });

  it('by its deadline is lost', async () => {
    const session = await midGame((await leagueWithAda({ turnSeconds: 600 })).play);
    service.clock.skip(601);
    session.type('453', 'quit');
    const run = await session.ended;
    expect(run.stdout).toContain('Trial #2: You lose!\nOh no! You ran out of points!\n');
    expect(run.stderr).toContain('too late');
  });

  it('keeps its bid held when the player declines to go on', async () => {
    const { league, ada, play } = await leagueWithAda();
    await league.placeBid({ kind: 'rock-paper-scissors', playerId: ada.id, bid: 60 });
    const { stdout } = await playledger(play, { input: typed('play', 'Ada', 'n') });
    expect(stdout).toContain('Continue it (y/n)? How many points to bid (1-40)? ');
  });
});
