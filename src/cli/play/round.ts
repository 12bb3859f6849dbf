import type { Game, GameKind, Player, Seat } from '../../client/index.js';
import { LIMITS } from '../../domain/limits.js';
import type { Keyboard } from '../keyboard.js';
import { gameTitle, noteLeftOpen, openGamesOf, stakeText, type Table } from '../seating.js';
import { say } from '../terminal.js';
import { playCodeBreak } from './code-break.js';
import { playRockPaperScissors } from './rock-paper-scissors.js';

interface Screen {
  letter: string;
  kind: GameKind;
  /** Tells `onMove` of each move that may leave the game open, because each sets a new deadline. */
  play: (table: Table, game: Game, onMove: (game: Game) => void) => Promise<Game>;
}

const SCREENS: Screen[] = [
  { letter: 'r', kind: 'rock-paper-scissors', play: playRockPaperScissors },
  { letter: 'c', kind: 'code-break', play: playCodeBreak },
];

const VERDICTS = { win: 'You win!', loss: 'You lose!', tie: 'Tie!' };

async function askBid(keyboard: Keyboard, available: number): Promise<number> {
  if (available === 1) {
    say('Bidding one last point.');
    return 1;
  }
  const most = Math.min(available, LIMITS.bid);
  for (;;) {
    const typed = (await keyboard.ask(`How many points to bid (1-${most})? `)).trim();
    if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= most) return Number(typed);
  }
}

function askGame(keyboard: Keyboard): Promise<Screen> {
  const menu = SCREENS.map(({ letter, kind }) => `[${letter}]${gameTitle(kind)}`).join(', ');
  const choices = Object.fromEntries(SCREENS.map((screen) => [screen.letter, screen]));
  return keyboard.choose(`Which game (${menu})? `, choices);
}

function balanceText({ result, points = 0 }: Seat): string {
  if (result === 'tie') return 'No changes to your points.';
  if (points === 0) return 'Oh no! You ran out of points!';
  return points === 1 ? 'You now have only 1 point left.' : `You now have ${points} points.`;
}

async function playOut(table: Table, screen: Screen, opened: Game): Promise<void> {
  let game = opened;
  const { seats } = await screen
    .play(table, opened, (moved) => (game = moved))
    .catch((error: unknown) => {
      noteLeftOpen(game, 'play again as this player');
      throw error;
    });
  const [seat] = seats;
  if (!seat?.result) return;
  say(VERDICTS[seat.result]);
  say(balanceText(seat));
}

/** One game: an unfinished one if the player wants it, or else a new bid. */
export async function playRound(table: Table, player: Player, debug: boolean): Promise<void> {
  const { league, keyboard } = table;
  for (const game of await openGamesOf(league, player.id)) {
    const screen = SCREENS.find(({ kind }) => kind === game.kind);
    if (!screen) continue;
    say(`${player.name} has an unfinished game of ${gameTitle(game.kind)} ${stakeText(game)}.`);
    if (await keyboard.confirm('Continue it')) return playOut(table, screen, game);
  }

  const { available = 0 } = player;
  if (available < 1) {
    say('Not enough points to play.');
    return;
  }
  const bid = await askBid(keyboard, available);
  const screen = await askGame(keyboard);
  await playOut(table, screen, await league.placeBid({ kind: screen.kind, playerId: player.id, bid, debug }));
}
