/** Plays a league at random through the client, with every command and every game. It needs nothing of Jest. */
import { createHash } from 'node:crypto';
import { type Game, type LeagueClient, PlayledgerError } from '../../src/client/index.js';
import { ENGLISH, isWord } from '../../src/formats/dictionaries.js';
import type { TestClock, TestSeedSource } from './providers.js';

export interface Table {
  /** With the service's dealer, one seed gives one history, ids and times aside. */
  seedSource?: TestSeedSource;
  /** With the service's clock, some games are abandoned. */
  clock?: TestClock;
  /** With this, players who have a key use it. */
  client?(key: string): { league(slug: string): LeagueClient };
}

const NAMES = ['Ada', 'Zoë', '李雷', 'O’Neil', '=1+1', 'Bo "B" Li', '🦊'];
const REFUSALS = [404, 409, 422];
const isOpen = ({ status }: Game) => status === 'waiting' || status === 'playing';

export class RandomHistory {
  /** Everybody who was ever added, and who of them is still there. */
  readonly everybody: string[] = [];
  private readonly players = new Set<string>();
  private readonly games = new Map<string, Game>();
  private readonly keys = new Map<string, { playerId?: string; key: string }>();
  private deck: (() => Promise<unknown>)[] = [];
  private drawn = 0;

  constructor(
    private readonly league: LeagueClient,
    private readonly seed: number,
    private readonly table: Table = {},
    /** Called after each command, whether the rules took it or not. */
    private readonly afterCommand: () => Promise<unknown> = async () => undefined,
  ) {}

  async play(steps: number) {
    for (let step = 0; step < steps; step++) await this.step();
  }

  /** Steps are dealt from a deck, so that a short history has the rare ones too. */
  async step() {
    if (this.deck.length === 0) this.deck = this.newDeck();
    if (this.players.size < 4) await this.add();
    else await this.deck.splice(this.below(this.deck.length), 1)[0]!();
  }

  private newDeck() {
    const times = (count: number, step: () => Promise<unknown>) => Array.from({ length: count }, () => step);
    return [
      ...times(2, () => this.bid({ kind: 'rock-paper-scissors', bid: 1 + this.below(40) })),
      ...times(1, () =>
        this.bid({ kind: 'code-break', bid: 1 + this.below(120), debug: this.below(3) === 0 }),
      ),
      ...times(2, () => this.openZap()),
      ...times(26, () => this.move()),
      ...times(2, () => this.resign()),
      ...times(2, () => this.issueKey()),
      () => this.add(),
      () => this.import(),
      () => this.rename(),
      () => this.remove(),
      () => this.erase(),
      () => this.correct(),
      () => this.void(),
      () => this.revokeKey(),
      () => this.snapshot(),
      () => this.changeOfMind(),
      () => this.abandon(),
    ];
  }

  private hex() {
    return createHash('sha256').update(`${this.seed}:${this.drawn++}`).digest('hex');
  }

  private below(count: number) {
    return parseInt(this.hex().slice(0, 8), 16) % count;
  }

  private pick<T>(items: Iterable<T>): T {
    const list = [...items];
    return list[this.below(list.length)]!;
  }

  private newName() {
    return `${this.pick(NAMES)} ${this.hex().slice(0, 6)}`;
  }

  /** A refusal by the rules is part of a history. Any other failure is thrown. */
  private async send<T>(command: Promise<T>): Promise<T | undefined> {
    const answer = await command.catch((error) => {
      if (!(error instanceof PlayledgerError && REFUSALS.includes(error.status))) throw error;
      return undefined;
    });
    await this.afterCommand();
    return answer;
  }

  private as(playerId: string) {
    const own = [...this.keys.values()].find((key) => key.playerId === playerId);
    return (own && this.table.client?.(own.key).league(this.league.slug)) ?? this.league;
  }

  private welcome(playerId: string) {
    this.everybody.push(playerId);
    this.players.add(playerId);
  }

  private async add() {
    const player = await this.send(this.league.addPlayer(this.newName()));
    if (player) this.welcome(player.id);
  }

  private async import() {
    const names = [this.newName(), this.newName()];
    const file = names.map((name) => `${name}\n3 1 1 1 ${this.pick([0, 100, 300])}\n`).join('');
    await this.send(this.league.importPlayers(Buffer.from(file)));
    for (const name of names) this.welcome((await this.league.playerNamed(name))!.id);
  }

  private rename() {
    return this.send(this.league.renamePlayer(this.pick(this.players), this.newName()));
  }

  private seeOff(playerId: string) {
    this.players.delete(playerId);
    for (const [id, key] of this.keys) if (key.playerId === playerId) this.keys.delete(id);
    return playerId;
  }

  private remove() {
    return this.send(this.league.removePlayer(this.seeOff(this.pick(this.players))));
  }

  private erase() {
    return this.send(this.league.erasePlayer(this.seeOff(this.pick(this.everybody))));
  }

  private correct() {
    const correction = { delta: this.pick([-60, -1, 7, 300]), note: `Note ${this.drawn}` };
    return this.send(this.league.correctPoints(this.pick(this.players), correction));
  }

  private async void() {
    const game = [...this.games.values()].findLast(({ status }) => status === 'finished');
    if (game) await this.track(this.league.voidGame(game.id, `Note ${this.drawn}`));
  }

  private async issueKey() {
    const role = this.pick(['player', 'player', 'auditor', 'organiser'] as const);
    const playerId = role === 'player' ? this.pick(this.players) : undefined;
    const issued = await this.send(this.league.issueKey({ role, playerId }));
    if (issued) this.keys.set(issued.id, { playerId, key: issued.key! });
  }

  private async revokeKey() {
    const keyId = this.pick(this.keys.keys());
    if (this.keys.delete(keyId)) await this.send(this.league.revokeKey(keyId));
  }

  private async snapshot() {
    const { head } = await this.league.get();
    const at = this.pick([undefined, Math.floor(head.position / 2)]);
    await this.send(this.league.takeSnapshot({ label: `board-${this.hex().slice(0, 8)}`, at }));
  }

  private async track(command: Promise<Game>) {
    const game = await this.send(command);
    if (game) this.games.set(game.id, game);
    return game;
  }

  private bid(terms: Parameters<LeagueClient['placeBid']>[0]) {
    const playerId = this.pick(this.players);
    const seed = this.hex();
    this.table.seedSource?.nextSeed(seed);
    return this.track((terms.debug ? this.league : this.as(playerId)).placeBid({ ...terms, playerId }));
  }

  private openZap(seats = 2 + this.below(2), bid = this.pick([0, 5])) {
    const dictionary = bid > 0 ? 'english' : 'none';
    return this.bid({ kind: 'word-zap', seats, bid, dictionary, nonce: this.hex().slice(32) });
  }

  private async join({ id, seats }: Game) {
    const playerId = this.pick(
      [...this.players].filter((one) => !seats.some((seat) => seat.playerId === one)),
    );
    await this.track(this.as(playerId).joinGame(id, { playerId, nonce: this.hex().slice(32) }));
    return playerId;
  }

  /** Read afresh, since a removal or a deadline may have ended it. */
  private async openGame(): Promise<Game | undefined> {
    const known = this.pick([...this.games.values()].filter(isOpen));
    if (!known) return undefined;
    const game = await this.league.game(known.id);
    this.games.set(game.id, game);
    return isOpen(game) ? game : this.openGame();
  }

  private async move() {
    const game = await this.openGame();
    if (!game) return this.bid({ kind: 'rock-paper-scissors', bid: 10 });
    if (game.status === 'waiting') return this.join(game);
    const playerId = game.turnOf!;
    const player = this.as(playerId);
    if (game.kind === 'rock-paper-scissors')
      return this.track(player.throwHand(game.id, this.pick(['rock', 'paper', 'scissors'] as const)));
    if (game.kind === 'code-break')
      return this.track(
        player.submitGuess(game.id, { guess: game.secret ?? this.pick(['012', '345', '987']) }),
      );
    const word = this.below(3) === 0 ? undefined : this.wordFor(game);
    return this.track(
      word ? player.playWord(game.id, { playerId, word }) : player.passTurn(game.id, { playerId }),
    );
  }

  private wordFor({ seats, turnOf, dictionary }: Game) {
    const rack = [...seats.find(({ playerId }) => playerId === turnOf)!.letters!];
    if (dictionary === 'none') return rack.slice(0, 5).join('');
    const pairs = rack.flatMap((first, at) => rack.toSpliced(at, 1).map((second) => first + second));
    return pairs.find((word) => isWord(ENGLISH, word));
  }

  private async resign() {
    const game = await this.openGame();
    if (game) await this.track(this.league.resign(game.id, { playerId: this.pick(game.seats).playerId }));
  }

  /** Somebody joins a waiting game and leaves it, and then its opener gives up. */
  private async changeOfMind() {
    const game = await this.openZap(3, 0);
    if (!game) return;
    for (const playerId of [await this.join(game), game.seats[0]!.playerId])
      await this.track(this.league.resign(game.id, { playerId }));
  }

  /** The resignation comes too late, and sets off the expiry if the timer has not. */
  private async abandon() {
    if (!this.table.clock) return;
    await this.send(this.league.configure({ turnSeconds: 600 }));
    const game = await this.bid({ kind: 'code-break', bid: 3 });
    await this.send(this.league.configure({ turnSeconds: 86_400, startingPoints: this.pick([100, 250]) }));
    this.table.clock.skip(601);
    if (game) await this.send(this.league.resign(game.id));
  }
}
