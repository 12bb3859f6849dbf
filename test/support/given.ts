import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { commitmentOf, drawsOf } from '../../src/proofs/node/draws.js';
import { TrackedState } from '../../src/domain/tracked-state.js';
import { decide } from '../../src/domain/commands.js';
import type { Actor, NewEvent } from '../../src/domain/event.js';
import { HANDS } from '../../src/domain/games/built-in/rock-paper-scissors.js';
import { LETTERS } from '../../src/domain/games/built-in/word-zap.js';
import { ownGames } from '../../src/domain/games/own-games.js';
import { Referee, rulesOf } from '../../src/domain/games/referee.js';
import { playerIdsAt, seatOf } from '../../src/domain/games/turns.js';
import type { Command } from '../../src/domain/rulebook.js';
import { DEFAULT_SETTINGS } from '../../src/domain/leagues/settings.js';
import { availablePoints, type Game, gameOf, playerOf } from '../../src/domain/state.js';
import { sha256 } from './outside-checker.js';

interface Deal {
  secret?: string;
  /** For each seat its rack, then its further draws. After those come only q's. */
  letters?: string[];
  firstSeat?: number;
}

function drawsFor({ secret = '', letters = [], firstSeat = 0 }: Deal) {
  return (label: string) => {
    const [what, first, second] = label.split(':');
    if (what === 'hand') return HANDS.indexOf(secret as never);
    if (what === 'first') return firstSeat;
    if (what === 'letter') return LETTERS.indexOf(letters[first]?.[second] ?? 'q');
    const left = [...'0123456789'].filter((digit) => !secret.slice(0, Number(first)).includes(digit));
    return left.indexOf(secret[first]);
  };
}

/** The rules with no ledger around them. A player's id is the name that they were added with. */
export class GivenLeague {
  readonly state = new TrackedState('all');
  /** Each command that had events. */
  readonly log: { actor: Actor; atMs: number; events: NewEvent[] }[] = [];
  games = BUILT_IN_GAMES;
  isReplay = false;
  private readonly deals = new Map<string, Deal | 'fair'>();
  private position = 0;
  private nowMs = 0;

  /** The command's events. A refusal is thrown, and leaves the state as it was. */
  when(command: Command, actor: Actor = 'admin') {
    const context = {
      actor,
      nowMs: this.nowMs,
      games: this.games,
      chance: (game, fields) => fields(this.drawsOf(game)),
      seedOf: ({ id }) => (this.deals.get(id) === 'fair' ? sha256(id) : 'seed'),
      replay: this.isReplay ? { next: undefined } : undefined,
    };
    const events: NewEvent[] = [];
    this.state.takeChanges();
    try {
      for (const event of decide(this.state, command, context)) {
        this.state.apply(event, { position: ++this.position, atMs: this.nowMs, actor });
        events.push(event);
      }
    } catch (error) {
      this.state.undo(0);
      throw error;
    }
    if (events.length > 0) this.log.push({ actor, atMs: this.nowMs, events });
    return events;
  }

  /** A new game's id and commitment, for a command that may open one. */
  newGame() {
    const gameId = `game ${this.deals.size + 1}`;
    this.deals.set(gameId, 'fair');
    return { gameId, commitment: commitmentOf(sha256(gameId)) };
  }

  drawsOf(game: Game) {
    const deal = this.deals.get(game.id)!;
    return deal === 'fair' ? drawsOf(game, sha256(game.id)) : drawsFor(deal);
  }

  /** As if the service were started anew, with a module that exports these. */
  load(...definitions: object[]) {
    this.games = BUILT_IN_GAMES.with(definitions.flatMap((each) => ownGames(each, 'module.js')));
    return this;
  }

  wait(seconds: number) {
    this.nowMs += seconds * 1000;
  }

  text(text: string) {
    this.state.texts.set(`digest of ${text}`, text);
    return `digest of ${text}`;
  }

  add(name: string, playerId = name) {
    return this.when({ type: 'AddPlayer', playerId, nameDigest: this.text(name) });
  }

  remove(playerId: string) {
    return this.when({ type: 'RemovePlayer', playerId });
  }

  correct(playerId: string, delta: number) {
    return this.when({ type: 'CorrectPoints', playerId, delta, noteDigest: this.text('A reason') });
  }

  /** Gives the actor that the key acts as. */
  key(keyId: string, role: 'organiser' | 'auditor' | 'player', playerId?: string): Actor {
    this.when({ type: 'IssueKey', keyId, role, playerId });
    return `key:${keyId}`;
  }

  player(playerId: string) {
    const player = playerOf(this.state, playerId);
    return { ...player, available: availablePoints(player) };
  }

  points(...playerIds: string[]) {
    return playerIds.map((playerId) => this.player(playerId).points);
  }

  bid(terms, deal: Deal | 'fair' = {}, actor?: Actor) {
    const { gameId = `game ${this.deals.size + 1}` } = terms;
    this.deals.set(gameId, deal);
    const commitment = commitmentOf(sha256(gameId));
    const usual = { gameId, playerId: 'Ada', bid: 10, commitment, debug: false };
    this.when({ type: 'PlaceBid', ...usual, ...terms }, actor);
    return new GivenGame(this, gameId);
  }

  rockPaperScissors({ computer = 'rock', ...terms } = {}) {
    return this.bid({ kind: 'rock-paper-scissors', ...terms }, { secret: computer });
  }

  codeBreak({ secret = '123', ...terms } = {}) {
    return this.bid({ kind: 'code-break', ...terms }, { secret });
  }

  /** Opened by the first of `players`, and joined by the rest. */
  wordZap({
    players = ['Ada', 'Bob'],
    seats = players.length,
    bid = 0,
    letters,
    firstSeat,
    dictionary = bid > 0 ? 'english' : 'none',
  }) {
    const opening = { kind: 'word-zap', playerId: players[0], seats, bid, terms: { dictionary } };
    const game = this.bid(opening, { letters, firstSeat });
    for (const playerId of players.slice(1)) game.join(playerId);
    return game;
  }

  /** A game of any kind, whose draws come from a real seed. */
  open(
    kind: string,
    { players = ['Ada', 'Bob'], ...offer }: Record<string, unknown> & { players?: string[] } = {},
  ) {
    const seats = players.length > 1 ? players.length : undefined;
    const game = this.bid({ kind, playerId: players[0], seats, ...offer }, 'fair');
    for (const playerId of players.slice(1)) game.join(playerId);
    return game;
  }
}

export class GivenGame {
  constructor(
    readonly league: GivenLeague,
    readonly id: string,
  ) {}

  get now() {
    return gameOf(this.league.state, this.id);
  }

  get turnOf() {
    return this.toMove[0];
  }

  get toMove() {
    return playerIdsAt(this.now, this.now.toMove);
  }

  get racks() {
    return this.view().racks;
  }

  get results() {
    return this.now.seats.map(({ result }) => result);
  }

  view(playerId?: string) {
    const { league, now } = this;
    const referee = new Referee(rulesOf(league.games, now), now, league.drawsOf(now));
    return referee.view(playerId === undefined ? undefined : seatOf(now, playerId));
  }

  by(playerId: string, move: object) {
    return this.move(move, { playerId });
  }

  move(move, more?) {
    return this.give('MakeMove', { move, ...more });
  }

  private give(type, { actor, ...fields }) {
    return this.league.when({ type, gameId: this.id, ...fields }, actor);
  }

  throw(hand: string, more?) {
    return this.give('ThrowHand', { hand, ...more });
  }

  guess(guess: string, more?) {
    return this.give('SubmitGuess', { guess, ...more });
  }

  after(...guesses: string[]) {
    for (const guess of guesses) this.guess(guess);
    return this;
  }

  play(playerId: string, word?: string) {
    return this.give(word === undefined ? 'PassTurn' : 'PlayWord', { word, playerId });
  }

  pass(playerId = this.turnOf) {
    return this.play(playerId);
  }

  join(playerId: string, actor?: Actor) {
    return this.league.when({ type: 'JoinGame', gameId: this.id, playerId }, actor);
  }

  resign(playerId?: string, actor?: Actor) {
    return this.league.when({ type: 'Resign', gameId: this.id, playerId }, actor);
  }

  expire(actor: Actor = 'system') {
    return this.league.when({ type: 'ExpireGame', gameId: this.id }, actor);
  }

  void(partial?: boolean) {
    return this.league.when({
      type: 'VoidGame',
      gameId: this.id,
      noteDigest: this.league.text('A reason'),
      partial,
    });
  }
}

/** A league of Ada, Bob, Cyd and Dee. */
export function givenLeague(settings = {}) {
  const league = new GivenLeague();
  league.when({ type: 'CreateLeague', settings: { ...DEFAULT_SETTINGS, ...settings } });
  for (const name of ['Ada', 'Bob', 'Cyd', 'Dee']) league.add(name);
  return league;
}

/** The code with which `act` is refused. */
export function refusalOf(act: () => unknown) {
  try {
    act();
    return 'accepted';
  } catch (error) {
    if (error.name !== 'Refusal') throw error;
    return error.code;
  }
}

export function typesOf(events: { type: string }[]) {
  return events.map(({ type }) => type);
}
