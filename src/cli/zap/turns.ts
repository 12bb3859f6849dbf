import { type Game, isRefusal, type PlayedMove, type Seat } from '../../client/index.js';
import { LAST_ROUND, rackWithout } from '../../domain/games/built-in/word-zap.js';
import { afterMove, noteLeftOpen, type Table } from '../seating.js';
import { say } from '../terminal.js';
import { counted, listed } from '../wording.js';

const POLL_MS = 500;
const RESIGN = '/resign';

/** A seat's place in the round, which begins with whoever moved first. */
function placeOf({ seats, moves: [first], turnOf }: Game, playerId: string | null): number {
  const indexOf = (id: string | null): number => seats.findIndex((seat) => seat.playerId === id);
  const firstId = first && 'playerId' in first ? first.playerId : turnOf;
  return (indexOf(playerId) - indexOf(firstId) + seats.length) % seats.length;
}

function beginsRound(before: Game, after: Game): boolean {
  if (after.status !== 'playing' || after.turnOf === before.turnOf) return false;
  return placeOf(after, after.turnOf) < placeOf(after, before.turnOf);
}

async function playWord({ league }: Table, game: Game, seat: Seat, word: string): Promise<Game> {
  if (rackWithout(seat.letters ?? '', word) === undefined) {
    say('Check your letters and try again!');
    return game;
  }
  try {
    const played = await league.playWord(game.id, { playerId: seat.playerId, turn: game.turn, word });
    say('Great job!');
    return played;
  } catch (error) {
    if (!isRefusal(error, 'not-a-word')) throw error;
    say('That is not in the dictionary. Try again!');
    return game;
  }
}

async function pass({ league }: Table, game: Game, { playerId }: Seat): Promise<Game> {
  const passed = await league.passTurn(game.id, { playerId, turn: game.turn });
  const move = passed.moves.at(-1);
  if (move && 'letter' in move) say(`You get another letter, "${move.letter}"!`);
  return passed;
}

async function takeTurn(table: Table, game: Game, seat: Seat): Promise<Game> {
  const { league, keyboard } = table;
  say(`${seat.name}, it is your turn!`);
  say(`Your letters are: ${Array.from(seat.letters ?? '').join(' ')}`);
  const word = (await keyboard.ask('Enter a word to play (or press enter to pass) ')).trim().toLowerCase();
  if (word === RESIGN) return afterMove(league, game, league.resign(game.id, { playerId: seat.playerId }));
  return afterMove(league, game, word === '' ? pass(table, game, seat) : playWord(table, game, seat, word));
}

async function changed({ league, keyboard }: Table, game: Game): Promise<Game> {
  for (;;) {
    await keyboard.wait(POLL_MS);
    const now = await league.game(game.id);
    if (now.status !== game.status || now.turn !== game.turn || now.turnOf !== game.turnOf) return now;
  }
}

function showMove({ seats }: Game, move: PlayedMove): void {
  if (!('word' in move || 'letter' in move)) return;
  const name = seats.find(({ playerId }) => playerId === move.playerId)?.name ?? '';
  say('word' in move ? `${name} plays "${move.word}"!` : `${name} passes, and gets "${move.letter}"!`);
}

async function watchTurn(table: Table, game: Game, seat: Seat): Promise<Game> {
  say(`Waiting for ${seat.name}, whose letters are: ${Array.from(seat.letters ?? '').join(' ')}`);
  const now = await changed(table, game);
  for (const move of now.moves.slice(game.moves.length)) showMove(now, move);
  return now;
}

function showEnd({ status, seats, bid }: Game): void {
  if (status === 'cancelled') return say('The game was called off, and no points were lost.');
  const winner = seats.find(({ result }) => result === 'win');
  const tied = seats.filter(({ result }) => result === 'tie').map(({ name }) => name);
  say(winner ? `${winner.name} wins!!` : `After ${LAST_ROUND} rounds, ${listed(tied)} tie!!`);
  if (bid === 0) return;
  for (const { name, points = 0 } of seats) say(`${name} now has ${counted(points, 'point')}.`);
}

async function begun(table: Table, opened: Game): Promise<Game> {
  if (opened.status !== 'waiting') return opened;
  say(`Waiting for ${counted(opened.capacity - opened.seats.length, 'more player')} to join...`);
  return changed(table, opened);
}

function showAftermath(before: Game, after: Game): void {
  for (const [index, { name, forfeited }] of after.seats.entries()) {
    if (forfeited && !before.seats[index]?.forfeited) say(`${name} is out of the game!`);
  }
  say();
  if (!beginsRound(before, after)) return;
  say('Okay! Next round!');
  say();
}

/** Plays to the end, at this keyboard for every seat, or only for `ownPlayerId`. */
export async function playTurns(table: Table, opened: Game, ownPlayerId?: string): Promise<void> {
  let game = opened;
  try {
    game = await begun(table, game);
    say();
    if (game.status === 'playing') {
      say('Great! Now we can play!');
      say();
    }
    while (game.status === 'playing') {
      const before = game;
      const seat = before.seats.find(({ playerId }) => playerId === before.turnOf) as Seat;
      const isHere = ownPlayerId === undefined || ownPlayerId === seat.playerId;
      game = await (isHere ? takeTurn : watchTurn)(table, before, seat);
      showAftermath(before, game);
    }
  } catch (error) {
    noteLeftOpen(game, `run this command again${ownPlayerId === undefined ? ' with the same names' : ''}`);
    throw error;
  }
  showEnd(game);
}
