import type { Game } from '../../../src/client/index.js';

export interface TableProps {
  game: Game;
  /** The player at this browser, if the turn is theirs. */
  mover: string | undefined;
  busy: boolean;
  /** Sends a move, and shows the game that it answers with or why it was refused. */
  move: (send: () => Promise<Game>) => void;
}
