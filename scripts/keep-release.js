// Keeps what this build stores in test/fixtures/released/NAME, for every later build to open. NAME is the
// package's version, unless an argument gives another.
// Run it for a release that adds a migration, an event version or a record kind.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { brotliCompressSync, constants } from 'node:zlib';
import { Playledger } from '../dist/src/client/index.js';
import { backUp, readSettings, startService } from '../dist/src/server.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const target = join('test/fixtures/released', process.argv[2] ?? version);
if (existsSync(target)) throw new Error(`${target} exists, and a kept release never changes.`);

async function playContests(league, ada, zoe, bob) {
  await league.changePlayer(ada, { externalId: '007', group: 'Blue' });
  await league.invite({ group: 'Blue' });
  await league.award(ada, { ref: 'quiz-1', points: 5 });
  await league.enterResult({
    kind: 'chess',
    sides: [
      { playerIds: [ada], place: 1, score: '1' },
      { playerIds: [zoe], place: 2 },
    ],
  });
  const duel = { kind: 'rock-paper-scissors-duel', terms: { throws: 1 } };
  await league.queue({ ...duel, playerId: ada });
  const { id } = await league.queue({ ...duel, playerId: zoe });
  for (const playerId of [ada, zoe]) await league.makeMove(id, { hand: 'rock' }, { playerId });
  await league.tournaments.create({ label: 'cup', ...duel, format: 'knockout', playerIds: [ada, bob] });
  await league.tournaments.start('cup');
  await league.tournaments.withdraw('cup', bob);
  await league.scheduleSeason({
    label: 'round',
    endsAt: new Date(Date.now() + 1000).toISOString(),
    then: 'reset',
    repeat: 'weekly',
  });
  while ((await league.get()).season.label === 'round-1') await setTimeout(100);
  await league.topUp(bob);
}

/** What is still under way when the release is kept, and must go on in later ones. */
async function leaveContestsRunning(league) {
  const playerIds = [];
  for (const name of ['Cy', 'Dee', 'Eli', 'Fay', 'Gus']) playerIds.push((await league.addPlayer(name)).id);
  const sides = (ids, places) => ids.map((id, at) => ({ playerIds: [id], place: places[at] }));
  await league.enterResult({ kind: 'chess', sides: sides(playerIds, [1, 1, 3, 4, 5]) });
  await league.correctPoints(playerIds[0], { delta: 1, note: 'For staff alone', private: true });
  for (const format of ['swiss', 'round-robin', 'knockout']) {
    await league.tournaments.create({ label: format, kind: 'chess', format, playerIds });
    const { rounds } = await league.tournaments.start(format);
    for (const pairing of rounds[0].pairings.filter((each) => each.playerIds.length === 2))
      await league.enterResult({
        kind: 'chess',
        tournament: format,
        sides: sides(pairing.playerIds, [1, 2]),
      });
    while ((await league.tournaments.get(format)).rounds.length < 2) await setTimeout(100);
  }
}

async function playScores(league) {
  await league.scores.createBoard({ board: 'level-1', decimals: 1 });
  const send = (name, value, more) =>
    league.scores.send({ playerId: `ext:${name}`, name, scores: [{ board: 'level-1', value }], ...more });
  await send('Hal', 61.5, { ref: 'run-1', metadata: { car: 'red' } });
  await league.scores.void((await send('Hal', 99)).id, 'A short cut');
  await league.banPlayer((await send('Ivy', 70)).playerId, 'A cheat');
  await league.issueKey({ role: 'scorer', externalIds: true });
  await league.schedules.create({ label: 'week', firstAt: '2099-06-30T16:00:00Z', repeat: 'weekly' });
}

/** Uses every feature that stores something, but webhooks: whoever opened the store would deliver them. */
async function playHistory(league) {
  await league.configure({
    public: true,
    title: 'Class 7B',
    outsideGames: [{ kind: 'chess', title: 'Chess' }],
    topUp: 150,
    timeZone: 'Europe/Berlin',
  });
  await league.importPlayers(Buffer.from('Ada\n5 4 0 1 70\nZoë 李\n0 0 0 0 100\nEve\n2 1 1 0 90\n'));
  const [ada, zoe, eve] = await Promise.all(
    ['Ada', 'Zoë 李', 'Eve'].map(async (name) => (await league.playerNamed(name)).id),
  );
  const { id: bob } = await league.addPlayer('Bob');
  await league.revokeKey((await league.issueKey({ role: 'auditor' })).id);

  const hands = await league.placeBid({ kind: 'rock-paper-scissors', playerId: eve, bid: 10 });
  await league.throwHand(hands.id, 'rock');
  await league.takeSnapshot({ label: 'week-1' });

  const staked = await league.placeBid({ kind: 'word-zap', playerId: ada, bid: 5, seats: 2 });
  const { turnOf } = await league.joinGame(staked.id, { playerId: bob });
  await league.passTurn(staked.id, { playerId: turnOf });
  await league.resign(staked.id, { playerId: bob });
  await league.voidGame(staked.id, 'The bell rang');

  const friendly = { kind: 'word-zap', playerId: ada, bid: 0, dictionary: 'none' };
  const played = await league.placeBid({ ...friendly, seats: 2 });
  const { seats } = await league.joinGame(played.id, { playerId: zoe });
  await league.playWord(played.id, { playerId: ada, word: seats[0].letters });
  const unfilled = await league.placeBid({ ...friendly, seats: 3 });
  await league.joinGame(unfilled.id, { playerId: zoe });
  for (const playerId of [zoe, ada]) await league.resign(unfilled.id, { playerId });

  await league.correctPoints(zoe, { delta: 30, note: 'Quiz prize' });
  await league.renamePlayer(ada, 'Ada King');
  await playContests(league, ada, zoe, bob);
  await leaveContestsRunning(league);
  await playScores(league);
  await league.removePlayer(bob);
  await league.erasePlayer(eve);
  return zoe;
}

/** Leaves what lives beside the log: a key, an open game's seed and an idempotency record. */
async function leaveOpenGame(league, url, playerId) {
  const { key } = await league.issueKey({ role: 'player', playerId });
  const own = new Playledger({ url, key }).league(league.slug);
  const bid = { body: { kind: 'code-break', bid: 20 }, idempotencyKey: 'the-last-bid' };
  const answer = await own.placeBid(bid.body, { idempotencyKey: bid.idempotencyKey });
  const guessed = await own.submitGuess(answer.id, { guess: '012' });
  if (guessed.status !== 'playing') throw new Error('The guess was right, which ended the game. Run again.');
  const { position, hash } = guessed.receipt;
  return { key, bid: { ...bid, answer }, head: { position, hash } };
}

const folder = mkdtempSync(join(tmpdir(), 'playledger-'));
try {
  const settings = readSettings({ PLAYLEDGER_DATA: folder });
  const service = await startService(settings, { forCommand: true });
  const league = new Playledger({ url: service.url, key: service.localKey }).league('main');
  const facts = await leaveOpenGame(league, service.url, await playHistory(league));
  const boardAt = async (at) => (await league.exportBoard({ at })).text();
  const boards = { now: await boardAt(), 'snapshot:week-1': await boardAt('snapshot:week-1') };
  const archive = await (await league.archive()).text();
  await service.close();

  let backup = '';
  await backUp(settings, { write: async (text) => void (backup += text) });
  const tar = execFileSync('tar', ['--numeric-owner', '-cC', folder, 'postgres'], { maxBuffer: Infinity });
  const files = {
    'facts.json': `${JSON.stringify({ at: new Date(), ...facts, boards }, null, 2)}\n`,
    'archive.ndjson': archive,
    'backup.ndjson': backup,
    'data-folder.tar.br': brotliCompressSync(tar, {
      params: { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 },
    }),
  };
  mkdirSync(target, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(target, name), content);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
