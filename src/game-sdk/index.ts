/** `playledger/game`: all that a game of one's own needs. */
export type { JsonObject } from '../rules/fields.js';
export {
  defineGame,
  type Draw,
  type GameDefinition,
  type Match,
  refuse,
  type Turn,
} from '../rules/game-definition.js';
export type { Result } from '../rules/state.js';
export { checkGame, type CheckOptions, type GameFault, type GameReport } from './check.js';
