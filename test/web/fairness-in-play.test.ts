import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { Game, JsonObject, LeagueClient } from '../../src/client/index.js';
import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { DUEL, type DuelView } from '../../src/domain/games/built-in/duel.js';
import { ownGames } from '../../src/domain/games/own-games.js';
import { commitmentOf } from '../../web/src/game/draws.js';
import { checkFairness } from '../../web/src/game/fairness.js';
import { type NoticeTally, withReading } from '../../web/src/game/sighting.js';
import { addPlayers, nextEvent } from '../support/league-steps.js';
import { dice, picks } from '../support/own-games.js';
import { TestService } from '../support/service.js';

const service = new TestService();
service.games = BUILT_IN_GAMES.with(ownGames([picks, dice], 'the test'));
beforeAll(() => service.start());
afterAll(() => service.remove());

interface Kind {
  kind: string;
  seats?: number;
  terms?: JsonObject;
  /** The move of this seat, after so many moves. */
  move: (seat: number, made: number) => JsonObject;
}

const HANDS = ['rock', 'paper'];
const KINDS: Kind[] = [
  { kind: 'rock-paper-scissors', move: () => ({ hand: 'rock' }) },
  { kind: 'code-break', move: (_seat, made) => ({ guess: `01${made + 2}` }) },
  { kind: 'word-zap', seats: 2, move: () => ({ pass: true }) },
  { kind: DUEL, seats: 2, terms: { throws: 2 }, move: (seat) => ({ hand: HANDS[seat]! }) },
  { kind: 'picks', seats: 2, move: (seat) => ({ pick: seat + 1 }) },
  { kind: 'dice', seats: 2, move: () => ({ roll: true }) },
];
const kindOf = (name: string) => KINDS.find(({ kind }) => kind === name)!;

type Way = 'bid' | 'queue' | 'tournament';

async function begin(league: LeagueClient, { kind, seats, terms }: Kind, way: Way) {
  const [ada, bo] = (await addPlayers(league, 'Ada', 'Bo')) as [string, string];
  if (way === 'tournament') {
    await league.tournaments.create({ label: 'cup', format: 'round-robin', kind, terms });
    for (const playerId of [ada, bo]) await league.tournaments.enter('cup', playerId);
    await league.tournaments.start('cup');
    await nextEvent(league, 'BidPlaced', 0);
    return (await league.games()).items[0]!;
  }
  if (way === 'queue') {
    await league.queue({ kind, terms, playerId: ada });
    return league.queue({ kind, terms, playerId: bo });
  }
  const opened = await league.placeBid({ kind, seats, terms, playerId: ada, bid: 10 });
  return seats ? league.joinGame(opened.id, bo) : opened;
}

/** A game on the real service, and what a browser that watched it has noted. After `most` moves a player resigns. */
async function watched(kind: Kind, way: Way = 'bid', most = kind.kind === 'word-zap' ? 3 : Infinity) {
  const league = await service.newLeague();
  let game: Game = await begin(league, kind, way);
  let seen = withReading(undefined, game);
  for (let made = 0; game.status === 'playing'; made++) {
    const playerId = game.toMove[0]!;
    const seat = game.seats.findIndex((each) => each.playerId === playerId);
    game = await (made < most
      ? league.makeMove(game.id, kind.move(seat, made), { playerId })
      : league.resign(game.id, playerId));
    if (game.status === 'playing') seen = withReading(seen, game);
  }
  return { league, game, seen };
}

const untrue = (game: Game, seen?: NoticeTally) =>
  checkFairness(game, seen).flatMap(({ ok, claim }) => (ok ? [] : claim));

it('has a case for every built-in game', () => {
  expect(KINDS.map(({ kind }) => kind)).toEqual(expect.arrayContaining(Object.keys(BUILT_IN_GAMES.titles)));
});

describe.each(KINDS)('the fairness check of $kind', (kind) => {
  it.each<Way>(kind.seats ? ['bid', 'queue', 'tournament'] : ['bid'])(
    'passes an honest game by %s, watched or not',
    async (way) => {
      const { game, seen } = await watched(kind, way);
      expect([untrue(game, seen), untrue(game)]).toEqual([[], []]);
    },
  );

  it('passes one that was resigned, and one that was voided', async () => {
    const resigned = await watched(kind, 'bid', kind.seats ? 1 : 0);
    expect(untrue(resigned.game, resigned.seen)).toEqual([]);
    const { league, game, seen } = await watched(kind);
    expect(untrue(await league.voidGame(game.id, 'Mistake'), seen)).toEqual([]);
  });

  it('catches another seed, also with its own commitment', async () => {
    const { game, seen } = await watched(kind);
    const seed = 'ab'.repeat(32);
    expect(untrue({ ...game, seed })).toContain('The seed matches the commitment on record.');
    expect(untrue({ ...game, seed, commitment: commitmentOf(seed) }, seen)).toContain(
      'The seed matches the commitment that this browser saw during the game.',
    );
  });
});

describe('the fairness check', () => {
  const RESULT = 'The result follows from the moves.';

  it.each(['rock-paper-scissors', 'code-break', DUEL])('catches a false result of %s', async (kind) => {
    const { game, seen } = await watched(kindOf(kind));
    const seats = game.seats.map(
      (seat) => ({ ...seat, result: seat.result === 'win' ? 'loss' : 'win' }) as const,
    );
    expect(untrue({ ...game, seats }, seen)).toEqual([RESULT]);
  });

  it('passes a Word Zap of three that one left and one won, and no other winner', async () => {
    const league = await service.newLeague();
    const [ada, bo, cy] = (await addPlayers(league, 'Ada', 'Bo', 'Cy')) as [string, string, string];
    const { id } = await league.placeBid({
      kind: 'word-zap',
      playerId: ada,
      bid: 0,
      seats: 3,
      dictionary: 'none',
    });
    for (const playerId of [bo, cy]) await league.joinGame(id, playerId);
    const { seats: dealt } = await league.resign(id, ada);
    const game = await league.playWord(id, { playerId: bo, word: dealt[1]!.letters! });
    expect(checkFairness(game)).toContainEqual({ ok: true, claim: RESULT });
    expect(untrue(game)).toEqual([]);
    expect(untrue({ ...game, seats: game.seats.map((seat) => ({ ...seat, result: 'win' })) })).toEqual([
      RESULT,
    ]);
  });

  it('catches a winner of Word Zap who still has letters', async () => {
    const { game, seen } = await watched(kindOf('word-zap'));
    const seats = game.seats.map((seat) => ({ ...seat, forfeited: false }));
    expect(untrue({ ...game, seats, endedBy: 'moves' }, seen)).toEqual([RESULT]);
  });

  it('catches a duel’s throw that was changed after it was shown', async () => {
    const { game, seen } = await watched(kindOf(DUEL));
    const [, last] = (game.view as DuelView).throws;
    expect(untrue({ ...game, view: { throws: [['scissors', 'rock'], last] } }, seen)).toEqual([
      'No throw changed after this browser saw it.',
    ]);
  });
});
