import { isRefusal, type Player, PlayledgerError } from '../../client/index.js';
import { type Connection, mayOrganise } from '../connection.js';
import { causesOf } from '../failure.js';
import { saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type Keyboard, PlayerLeft } from '../keyboard.js';
import { findPlayer } from '../find-player.js';
import { askNewName, type Table } from '../seating.js';
import { note, OutputClosed, say } from '../terminal.js';
import { playRound } from './round.js';

const COMMANDS = ['list', 'add', 'remove', 'play', 'winner', 'debug'] as const;
type CommandName = (typeof COMMANDS)[number];

function commandsFor(connection: Connection): readonly CommandName[] {
  if (mayOrganise(connection)) return COMMANDS;
  return connection.me?.role === 'player' ? ['list', 'play', 'winner'] : ['list', 'winner'];
}

/** A refusal spoils one command. Without a service or a key, no later command could work either. */
function spoilsOneCommand(error: unknown): boolean {
  return (
    error instanceof PlayledgerError && !isRefusal(error, 'unreachable', 'unavailable', 'unauthenticated')
  );
}

/** The leaderboard console's command loop. */
export class Console {
  private readonly table: Table;
  private readonly offered: readonly CommandName[];
  private readonly ownPlayerId: string | undefined;
  private debugMode = false;

  constructor(connection: Connection, keyboard: Keyboard) {
    this.table = { league: connection.league, keyboard };
    this.offered = commandsFor(connection);
    this.ownPlayerId = connection.me?.playerId ?? undefined;
  }

  async runUntilQuit(): Promise<void> {
    const menu = [...this.offered.filter((name) => name !== 'debug'), 'quit'].join(', ');
    try {
      for (;;) {
        const typed = await this.table.keyboard.ask(`Please enter a command [${menu}]: `);
        if (typed.trim().toLowerCase() === 'quit') return;
        await this.perform(typed);
        say();
      }
    } catch (error) {
      if (!(error instanceof PlayerLeft || error instanceof OutputClosed)) throw error;
    }
  }

  private async perform(typed: string): Promise<void> {
    const command = COMMANDS.find((name) => name === typed.trim().toLowerCase());
    if (!command || !this.offered.includes(command)) {
      say(`Invalid command: ${typed}`);
      if (command) note(`${command} needs ${command === 'play' ? "a player's" : "an organiser's"} key.`);
      return;
    }
    try {
      await this[command]();
    } catch (error) {
      if (!spoilsOneCommand(error)) throw error;
      for (const line of causesOf(error)) note(line);
    }
  }

  private async list(): Promise<void> {
    await saveText(STANDARD_STREAM, textOf(await this.table.league.exportBoard({ format: 'table' })));
  }

  private async add(): Promise<void> {
    const name = await askNewName(this.table.keyboard, 'Name: ');
    try {
      await this.table.league.addPlayer(name);
      say(`Successfully added player ${name}.`);
    } catch (error) {
      if (!isRefusal(error, 'player-exists')) throw error;
      say(`Player ${name} already exists.`);
    }
  }

  private async remove(): Promise<void> {
    const player = await this.askPlayer();
    if (!player) return;
    await this.table.league.removePlayer(player.id);
    say(`Successfully removed player ${player.name}.`);
  }

  private async play(): Promise<void> {
    const player = await (this.ownPlayerId ? this.table.league.player(this.ownPlayerId) : this.askPlayer());
    if (player) await playRound(this.table, player, this.debugMode);
  }

  private async winner(): Promise<void> {
    try {
      say((await this.table.league.winner()).summary);
    } catch (error) {
      if (!isRefusal(error, 'no-winner')) throw error;
      say('There is no winner.');
    }
  }

  private debug(): void {
    this.debugMode = !this.debugMode;
    say(`Debug mode is ${this.debugMode ? 'ON' : 'OFF'}.`);
  }

  private async askPlayer(): Promise<Player | undefined> {
    const player = await findPlayer(this.table.league, await this.table.keyboard.ask('Name: '));
    if (!player) say('No such player found.');
    return player;
  }
}
