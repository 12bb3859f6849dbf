import { describe, expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { GivenGame, type GivenLeague, givenLeague, refusalOf } from '../../support/given.js';

const wish = { kind: DUEL, rules: 1, bid: 0, capacity: 2, terms: { throws: 9 } };
const ADA = 'key:ada';

function queue(league: GivenLeague) {
  const game = league.newGame();
  league.when({ type: 'JoinQueue', playerId: 'Ada', wish, ...game }, ADA);
  return new GivenGame(league, game.gameId);
}

function lobby(league: GivenLeague, more = {}) {
  return league.bid({ kind: DUEL, bid: 0, ...more }, 'fair', ADA);
}

function given(settings = {}) {
  const league = givenLeague({
    selfRename: true,
    outsideGames: [{ kind: 'chess', title: 'Chess' }],
    ...settings,
  });
  league.key('ada', 'player', 'Ada');
  league.correct('Ada', -100);
  return league;
}

/** How often it is accepted before the limit refuses it. */
function timesAccepted(act: () => unknown, most = 300) {
  for (let times = 0; times < most; times++) {
    const code = refusalOf(act);
    if (code === 'limit-exceeded') return times;
    expect(code).toBe('accepted');
  }
  return most;
}

const WAYS: Record<string, (league: GivenLeague) => () => unknown> = {
  'opening and cancelling': (league) => () => lobby(league).resign('Ada', ADA),
  'challenging and cancelling': (league) => () => lobby(league, { invited: ['Bob'] }).resign('Ada', ADA),
  'queueing and leaving': (league) => () => queue(league).resign('Ada', ADA),
  'joining and leaving'(league) {
    const game = league.wordZap({ players: ['Bob'], seats: 3 });
    return () => [game.join('Ada', ADA), game.resign('Ada', ADA)];
  },
  'reporting and rejecting': (league) => () => {
    const { gameId } = league.newGame();
    const sides = ['Ada', 'Bob'].map((id, at) => ({ playerIds: [id], place: at + 1 }));
    league.when({ type: 'EnterResult', gameId, kind: 'chess', sides }, ADA);
    league.when({ type: 'RejectResult', gameId }, ADA);
  },
  'entering and withdrawing'(league) {
    const entry = { label: 'cup', playerId: 'Ada' };
    league.when({
      type: 'CreateTournament',
      label: 'cup',
      kind: DUEL,
      format: 'swiss',
      playerIds: [],
      gamesPerPairing: 1,
    });
    return () => ['EnterTournament', 'LeaveTournament'].map((type) => league.when({ type, ...entry }, ADA));
  },
  renaming: (league) => () =>
    league.when({ type: 'RenamePlayer', playerId: 'Ada', nameDigest: league.text('Ace') }, ADA),
};

describe('a player with no points', () => {
  it.each(Object.keys(WAYS))('is stopped after 100 rounds of %s, and then has one a minute', (way) => {
    const league = given({ gamesPerDay: 1 });
    const act = WAYS[way]!(league);
    expect(timesAccepted(act)).toBe(100);
    league.wait(59);
    expect(act).toThrow('Try again in 1 second.');
    league.wait(1);
    expect(timesAccepted(act)).toBe(1);
  });

  it('is stopped after resigning 100 friendly games, and their opponent is not', () => {
    const league = given();
    expect(timesAccepted(() => league.open(DUEL, { bid: 0 }).resign('Ada', ADA))).toBe(100);
    expect(refusalOf(() => league.open(DUEL, { bid: 0, players: ['Bob', 'Cyd'] }))).toBe('accepted');
  });

  it('is stopped after repeating a join 100 times', () => {
    const league = given();
    league.when({ type: 'Invite', invitationId: 'code' });
    const newcomer = { playerId: 'Eve', nameDigest: league.text('Eve') };
    league.when({ type: 'JoinLeague', invitationId: 'code', keyId: '0', ...newcomer }, 'system');
    let keys = 0;
    expect(
      timesAccepted(() =>
        league.when({ type: 'ReplaceJoinKey', playerId: 'Eve', keyId: `${++keys}` }, 'system'),
      ),
    ).toBe(100);
  });

  it('can always leave, and has the whole stock again after a rest', () => {
    const league = given();
    const open = lobby(league);
    const act = () => lobby(league).resign('Ada', ADA);
    timesAccepted(act);
    expect(refusalOf(() => open.resign('Ada', ADA))).toBe('accepted');
    league.wait(7 * 86_400);
    expect(timesAccepted(act)).toBe(100);
  });
});

it('never stops a bot that waits in an empty queue, or plays its games out', () => {
  const league = given({ turnSeconds: 1 });
  function round() {
    const waiting = queue(league);
    league.wait(1);
    waiting.expire();
    const game = league.open(DUEL, { bid: 0, terms: { throws: 1 } });
    for (const playerId of ['Ada', 'Bob']) game.by(playerId, { hand: 'rock' });
  }
  expect(timesAccepted(round)).toBe(300);
});

it('replays a log that has more, and keeps its player waiting no longer than 101 minutes', () => {
  const league = given();
  const act = () => lobby(league).resign('Ada', ADA);
  league.isReplay = true;
  expect(timesAccepted(act)).toBe(300);
  league.isReplay = false;
  league.wait(101 * 60);
  expect(timesAccepted(act)).toBe(1);
});
