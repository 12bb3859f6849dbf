import { joinGame, placeBid } from './bids.js';
import type { Command, Context, Decision } from './commands.js';
import { configureLeague, createLeague, issueKey, revokeKey, takeSnapshot } from './league.js';
import { expireGame, extendTurn, makeMove, resign } from './moves.js';
import {
  addPlayer,
  correctPoints,
  erasePlayer,
  importPlayers,
  removePlayer,
  renamePlayer,
} from './players.js';
import { checkRight } from './rights.js';
import { voidGame } from './settlement.js';
import { leagueOf, type LeagueState } from './state.js';

/** The events that a command causes. A `Refusal`, thrown at any point, means that none of them happened. */
export function decide(state: LeagueState, command: Command, context: Context): Decision {
  checkRight(state, context.actor, command);
  if (command.type === 'CreateLeague') return createLeague(state, command);
  leagueOf(state);

  switch (command.type) {
    case 'ConfigureLeague':
      return configureLeague(state, command);
    case 'IssueKey':
      return issueKey(state, command);
    case 'RevokeKey':
      return revokeKey(state, command);
    case 'TakeSnapshot':
      return takeSnapshot(state, command);
    case 'AddPlayer':
      return addPlayer(state, command);
    case 'ImportPlayers':
      return importPlayers(state, command);
    case 'RenamePlayer':
      return renamePlayer(state, command);
    case 'RemovePlayer':
      return removePlayer(state, command.playerId, context);
    case 'ErasePlayer':
      return erasePlayer(state, command.playerId, context);
    case 'CorrectPoints':
      return correctPoints(state, command);
    case 'PlaceBid':
      return placeBid(state, command, context);
    case 'JoinGame':
      return joinGame(state, command, context);
    case 'MakeMove':
      return makeMove(state, command, context);
    case 'Resign':
      return resign(state, command, context);
    case 'ExpireGame':
      return expireGame(state, command, context);
    case 'ExtendTurn':
      return extendTurn(state, command, context);
    case 'VoidGame':
      return voidGame(state, command, context);
  }
}
