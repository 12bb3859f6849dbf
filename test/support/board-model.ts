/** The rules of points, written again as plainly as they can be. It must import nothing of the product. */

interface ModelPlayer {
  name: string;
  played: number;
  won: number;
  lost: number;
  tied: number;
  points: number;
  removed?: boolean;
}

interface ModelGame {
  kind: string;
  bid: number;
  capacity: number;
  secret?: string;
  seats: ModelPlayer[];
  forfeited: ModelPlayer[];
  guesses: number;
  over?: boolean;
}

const BEATS = { rock: 'scissors', scissors: 'paper', paper: 'rock' };

/** Each command gives `accepted` or the code of its refusal. Players and games go by the order of their arrival. */
export class BoardModel {
  readonly players: ModelPlayer[] = [];
  readonly games: ModelGame[] = [];
  /** Whoever's total changes goes to the back, so a stable sort gives the board. */
  private arrivals: ModelPlayer[] = [];

  get board() {
    const rows = this.arrivals.filter(({ removed }) => !removed).sort((a, b) => b.points - a.points);
    return rows.map((player) => ({
      ...player,
      available: this.available(player),
      rank: 1 + rows.filter(({ points }) => points > player.points).length,
    }));
  }

  add(name: string, points: number) {
    if (this.board.some((row) => row.name.toLowerCase() === name.toLowerCase())) return 'player-exists';
    const player = { name, played: 0, won: 0, lost: 0, tied: 0, points };
    this.players.push(player);
    this.arrivals.push(player);
    return 'accepted';
  }

  remove(player: ModelPlayer) {
    if (player.removed) return 'player-not-found';
    for (const game of this.games) this.resign(game, player);
    player.removed = true;
    return 'accepted';
  }

  correct(player: ModelPlayer, delta: number) {
    if (player.removed) return 'player-not-found';
    if (this.available(player) + delta < 0) return 'not-enough-points';
    this.pay(player, delta);
    return 'accepted';
  }

  bid(player: ModelPlayer, terms: Pick<ModelGame, 'kind' | 'bid' | 'capacity' | 'secret'>) {
    const game = { ...terms, seats: [], forfeited: [], guesses: 0 };
    const verdict = this.seat(game, player);
    if (verdict === 'accepted') this.games.push(game);
    return verdict;
  }

  join(game: ModelGame, player: ModelPlayer) {
    if (game.over) return 'game-over';
    if (game.seats.includes(player)) return 'already-seated';
    return game.seats.length === game.capacity ? 'game-full' : this.seat(game, player);
  }

  throwHand(game: ModelGame, hand: string) {
    if (game.over) return 'game-over';
    this.end(game, [hand === game.secret ? 0 : BEATS[hand] === game.secret ? 1 : -1]);
    return 'accepted';
  }

  guess(game: ModelGame, guess: string) {
    if (game.over) return 'game-over';
    if (new Set(guess).size < 3) return 'invalid-guess';
    const isLast = ++game.guesses === 5;
    if (guess === game.secret) this.end(game, [isLast ? 0 : 1]);
    else if (isLast) this.end(game, [-1]);
    return 'accepted';
  }

  resign(game: ModelGame, player: ModelPlayer) {
    const { seats, forfeited, capacity } = game;
    if (game.over) return 'game-over';
    if (!seats.includes(player) || forfeited.includes(player)) return 'not-seated';
    if (seats.length < capacity) {
      if (seats[0] === player) game.over = true;
      else seats.splice(seats.indexOf(player), 1);
    } else if (forfeited.push(player) >= capacity - 1) {
      this.end(
        game,
        seats.map((seat) => (forfeited.includes(seat) ? -1 : capacity - 1)),
      );
    }
    return 'accepted';
  }

  private available(player: ModelPlayer) {
    const open = this.games.filter(({ over, seats }) => !over && seats.includes(player));
    return open.reduce((points, { bid }) => points - bid, player.points);
  }

  private seat(game: ModelGame, player: ModelPlayer) {
    if (player.removed) return 'player-not-found';
    if (game.bid > this.available(player)) return 'not-enough-points';
    game.seats.push(player);
    return 'accepted';
  }

  private end(game: ModelGame, bidsWon: number[]) {
    game.over = true;
    if (game.bid === 0) return;
    for (const [seat, player] of game.seats.entries()) {
      player.played++;
      player[bidsWon[seat] > 0 ? 'won' : bidsWon[seat] < 0 ? 'lost' : 'tied']++;
      this.pay(player, bidsWon[seat] * game.bid);
    }
  }

  private pay(player: ModelPlayer, delta: number) {
    if (delta === 0) return;
    player.points += delta;
    this.arrivals = [...this.arrivals.filter((other) => other !== player), player];
  }
}
