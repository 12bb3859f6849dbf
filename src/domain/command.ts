import type { Actor, EventSpec, NewEvent } from './event.js';
import type { Draw } from './game-definition.js';
import type { GameSet } from './game-set.js';
import type { Game, LeagueState, RecordKind, References, Texts } from './state.js';
import type { TSchema } from '@sinclair/typebox';

/** All that the rules take from outside. */
export interface Context {
  actor: Actor;
  nowMs: number;
  games: GameSet;
  /**
   * Works out the fields of the next event that rest on the game's seed. A replay does not know the seed
   * yet: it gives back what was recorded, and runs `fields` once the seed is revealed.
   */
  chance<Fields extends object>(game: Game, fields: (draw: Draw) => Fields): Fields;
  seedOf(game: Game): string;
  /** Only in a replay, which holds a command to the limits of the release that took it. */
  replay?: { readonly next: (NewEvent & { position?: number }) | undefined };
}

/** Whoever runs a decision applies each event before asking for the next, so the state is always current. */
export type Decision = Iterable<NewEvent, void, undefined>;

/** The events of one recorded command, in today's shape. */
export type Recorded = readonly [NewEvent & { actor: Actor }, ...NewEvent[]];

/** Ids, digests and commitments are made by the caller, so that deciding needs no randomness. */
export interface CommandDefinition<Command extends { type: string } = { type: string }> {
  type: Command['type'];
  /** Who may give it: organisers, and so the admin; the service alone; or those two, who need no league. */
  givenBy: 'organiser' | 'system' | 'operator';
  /** Who else may give it. */
  alsoBy?: 'scorer' | 'system';
  /** Whether this player's key may give it too. */
  playerMay?(state: LeagueState, command: Command, playerId: string): boolean;
  /** The records to load. Its players' open games are loaded too, and their deadlines precede it. */
  needs?(command: Command, texts: Texts): References;
  /** The kind of those records that are new, and need no lookup. */
  creates?: RecordKind;
  /** What those records lead to, a step at a time: each is loaded before the next is asked for. */
  thenNeeds?(state: LeagueState, command: Command): Iterable<References>;
  /** The game in which it takes a turn. If it came in time, that turn waits for it. */
  plays?(command: Command, state: LeagueState): string | undefined;
  /** For work of the service that precedes every later command: the command that is due by now, if any. */
  due?(state: LeagueState, nowMs: number): Command | undefined;
  /** The types of the commands by which the service gets to that one, which alone may precede it. */
  steps?: readonly string[];
  /** A `Refusal`, thrown at any point, means that none of its events happened. */
  decide(state: LeagueState, command: Command, context: Context): Decision;
  /** The type of the last or else the first event by which a replay suspects this command. */
  endsWith?: readonly string[];
  beginsWith?: readonly string[];
  /** The command that would have caused these events. Deciding it again shows whether it did. */
  recognise?(events: Recorded, state: LeagueState): Omit<Command, 'type'> | undefined;
}

export function defineCommand<Command extends { type: string }>(
  definition: CommandDefinition<Command>,
): CommandDefinition<Command> {
  return definition;
}

/** The definitions that lie together in one file. */
export interface Feature {
  events: readonly EventSpec<string, TSchema, never>[];
  commands: readonly CommandDefinition<never>[];
}
