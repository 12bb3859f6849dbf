import { ENGLISH, isWord } from '../../src/formats/dictionaries.js';
import { Journal } from '../../src/replay/journal.js';
import type { Command } from '../../src/rules/commands.js';
import { decide } from '../../src/rules/decide.js';
import type { Actor, NewEvent } from '../../src/rules/events.js';
import { HANDS } from '../../src/rules/games/rock-paper-scissors.js';
import { LETTERS } from '../../src/rules/games/word-zap.js';
import { DEFAULT_SETTINGS } from '../../src/rules/league.js';
import { availablePoints, gameOf, playerOf } from '../../src/rules/state.js';
import { seatOnTurn } from '../../src/rules/turns.js';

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
  readonly state = new Journal('all');
  isReplay = false;
  private readonly deals = new Map<string, Deal>();
  private position = 0;
  private nowMs = 0;

  /** The command's events. A refusal is thrown, and leaves the state as it was. */
  when(command: Command, actor: Actor = 'admin') {
    const chance = (game, outcome) => outcome(drawsFor(this.deals.get(game.id)!));
    const context = {
      actor,
      nowMs: this.nowMs,
      chance,
      seedOf: () => 'seed',
      isWord,
      isReplay: this.isReplay,
    };
    const events: NewEvent[] = [];
    this.state.takeChanges();
    try {
      for (const event of decide(this.state, command, context)) {
        this.state.apply(event, ++this.position, 0, this.nowMs);
        events.push(event);
      }
    } catch (error) {
      this.state.undo(0);
      throw error;
    }
    return events;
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

  bid(terms, deal: Deal = {}, actor?: Actor) {
    const gameId = `game ${this.deals.size + 1}`;
    this.deals.set(gameId, deal);
    const usual = { gameId, playerId: 'Ada', bid: 10, commitment: 'commitment', debug: false };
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
  wordZap({ players = ['Ada', 'Bob'], seats = players.length, bid = 0, letters, firstSeat, ...terms }) {
    const dictionary = bid > 0 ? ENGLISH : 'none';
    const opening = { kind: 'word-zap', playerId: players[0], seats, bid, dictionary, ...terms };
    const game = this.bid(opening, { letters, firstSeat });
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
    return seatOnTurn(this.now).playerId;
  }

  get racks() {
    return this.now.seats.map(({ letters }) => letters);
  }

  get results() {
    return this.now.seats.map(({ result }) => result);
  }

  move(move, { actor, ...more }: { actor?: Actor; playerId?: string; turn?: number } = {}) {
    return this.league.when({ type: 'MakeMove', gameId: this.id, move, ...more }, actor);
  }

  throw(hand: string, more?) {
    return this.move({ kind: 'rock-paper-scissors', hand }, more);
  }

  guess(guess: string, more?) {
    return this.move({ kind: 'code-break', guess }, more);
  }

  after(...guesses: string[]) {
    for (const guess of guesses) this.guess(guess);
    return this;
  }

  play(playerId: string, word?: string) {
    return this.move({ kind: 'word-zap', word }, { playerId });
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

  void() {
    return this.league.when({ type: 'VoidGame', gameId: this.id, noteDigest: this.league.text('A reason') });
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
