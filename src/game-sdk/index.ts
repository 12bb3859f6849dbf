/** `playledger/game`: all that a game of one's own needs. */
export type { JsonObject } from '../domain/fields.js';
export {
  defineGame,
  type Draw,
  type GameDefinition,
  type Match,
  refuse,
  type Turn,
} from '../domain/games/game-definition.js';
export type { Placing, Result } from '../domain/state.js';
export { checkGame, type CheckOptions, type GameFault, type GameReport } from './check.js';
