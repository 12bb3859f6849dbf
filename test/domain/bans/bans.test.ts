import { createHash } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { GivenHistory } from '../../support/given-history.js';
import { givenLeague, type GivenLeague, refusalOf, typesOf } from '../../support/given.js';

const ban = (league: GivenLeague, playerId: string, entered: string[] = [], actor?) =>
  league.when({ type: 'BanPlayer', playerId, noteDigest: league.text('Cheated'), entered }, actor);
const lift = (league: GivenLeague, playerId: string) => league.when({ type: 'LiftBan', playerId });

describe('a ban', () => {
  it('forfeits their games, and cancels one that waits', () => {
    const league = givenLeague();
    const [solo, waiting] = [league.codeBreak(), league.wordZap({ players: ['Ada'], seats: 2 })];
    expect(typesOf(ban(league, 'Ada')).at(-1)).toBe('PlayerBanned');
    expect(solo.now).toMatchObject({ status: 'finished', lastCause: 'banned' });
    expect(waiting.now.status).toBe('cancelled');
    expect(league.player('Ada')).toMatchObject({ points: 90, bids: [], banned: true });
  });

  it('refuses all play by them or for them, until it is lifted', () => {
    const league = givenLeague({
      topUp: 500,
      selfRename: true,
      outsideGames: [{ kind: 'chess', title: 'Chess' }],
    });
    const own = league.key('hers', 'player', 'Ada');
    const [lost, waiting] = [league.codeBreak(), league.wordZap({ players: ['Bob'], seats: 2 })];
    league.when({
      type: 'CreateTournament',
      label: 'cup',
      kind: 'chess',
      format: 'swiss',
      playerIds: [],
      gamesPerPairing: 1,
    });
    const sides = ['Ada', 'Bob'].map((id, at) => ({ playerIds: [id], place: at + 1 }));
    const acts = [
      () => league.rockPaperScissors(),
      () => waiting.join('Ada'),
      () => league.bid({ kind: 'word-zap', playerId: 'Cyd', seats: 2, invited: ['Ada'] }),
      () => league.when({ type: 'EnterResult', gameId: 'outside', kind: 'chess', sides }),
      () => league.when({ type: 'EnterTournament', label: 'cup', playerId: 'Ada' }),
      () => league.when({ type: 'GiveAward', playerId: 'Ada', points: 1 }),
      () => league.when({ type: 'TopUp', playerId: 'Ada' }),
      () => league.when({ type: 'RenamePlayer', playerId: 'Ada', nameDigest: league.text('Eve') }, own),
    ];
    ban(league, 'Ada');
    expect(acts.map(refusalOf)).toEqual(acts.map(() => 'player-banned'));
    expect(refusalOf(() => lost.guess('123', { playerId: 'Ada' }))).toBe('player-banned');
    expect(refusalOf(() => ban(league, 'Ada'))).toBe('player-banned');
    lift(league, 'Ada');
    expect(acts.map(refusalOf)).toEqual(acts.map(() => 'accepted'));
    expect(refusalOf(() => lift(league, 'Ada'))).toBe('not-banned');
  });

  it('leaves organisers free to void and to correct', () => {
    const league = givenLeague();
    const won = league.rockPaperScissors();
    won.throw('paper');
    ban(league, 'Ada');
    won.void();
    league.correct('Ada', -30);
    expect(league.points('Ada')).toEqual([70]);
  });

  it('withdraws them from tournaments for good', () => {
    const league = givenLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
    const playerIds = ['Ada', 'Bob', 'Cyd'];
    for (const label of ['open', 'running'])
      league.when({
        type: 'CreateTournament',
        label,
        kind: 'chess',
        format: 'round-robin',
        playerIds,
        gamesPerPairing: 1,
      });
    league.when({ type: 'StartTournament', label: 'running' });
    ban(league, 'Ada', ['open']);
    lift(league, 'Ada');
    expect(league.state.tournaments.get('open')?.playerIds).toEqual(['Bob', 'Cyd']);
    expect(league.state.tournaments.get('running')?.withdrawn).toEqual(['Ada']);
  });

  it.each(['ErasePlayer', 'LiftBan'] as const)(
    'keeps their name taken through a removal, until %s',
    (type) => {
      const league = givenLeague();
      ban(league, 'Ada');
      league.remove('Ada');
      expect(refusalOf(() => league.add('Ada', 'again'))).toBe('player-exists');
      league.when({ type, playerId: 'Ada' });
      expect(refusalOf(() => league.add('Ada', 'again'))).toBe('accepted');
    },
  );
});

it.each([1, 2, 3, 4, 5])(
  'in random history %i, a banned player is in no game, and a replay agrees',
  (seed) => {
    const league = givenLeague({ startingPoints: 1_000 });
    const everybody = ['Ada', 'Bob', 'Cyd', 'Dee'];
    for (let step = 0; step < 120; step++) {
      const [act, who, gap] = createHash('sha256').update(`${seed} ${step}`).digest();
      const [playerId, other] = [everybody[who % 4], everybody[(who + 1 + (gap % 3)) % 4]];
      const acts = [
        () => league.bid({ kind: 'code-break', playerId }, 'fair'),
        () => league.bid({ kind: 'word-zap', playerId, seats: 2 + (gap % 2) }, 'fair').join(other),
        () => league.when({ type: 'GiveAward', playerId, points: 3 }),
        () => ban(league, playerId),
        () => lift(league, playerId),
        () => (step > 100 ? league.remove(playerId) : lift(league, other)),
      ];
      refusalOf(acts[act % acts.length]);
      for (const { banned, bids } of everybody.map((id) => league.player(id)))
        if (banned) expect(bids).toEqual([]);
    }
    expect(new GivenHistory(league).problems()).toEqual([]);
  },
);

describe('with the chain hashed anew, a replay catches', () => {
  function banned() {
    const league = givenLeague();
    const actor = league.key('theirs', 'organiser');
    league.when({ type: 'GiveAward', playerId: 'Bob', points: 1 });
    league.bid({ kind: 'code-break' }, 'fair');
    ban(league, 'Cyd', [], actor);
    league.when({ type: 'GiveAward', playerId: 'Bob', points: 1 });
    const history = new GivenHistory(league);
    expect(history.problems()).toEqual([]);
    return { history, forged: history.all('PlayerBanned')[0] };
  }

  it('a ban by somebody who had no right', () => {
    const { history, forged } = banned();
    history.all('KeyIssued')[0].data.role = 'scorer';
    expect(history.problems()).toEqual([[forged.position, 'no-right']]);
  });

  it('a ban that spares an open game', () => {
    const { history, forged } = banned();
    forged.data.playerId = history.all('BidPlaced')[0].data.playerId;
    expect(history.problems()).toContainEqual([forged.position, 'wrong-event']);
  });

  it('an award to a banned player', () => {
    const { history, forged } = banned();
    forged.data.playerId = history.all('PointsChanged')[0].data.playerId;
    expect(history.problems()).toContainEqual([forged.position + 1, 'against-the-rules']);
  });
});
