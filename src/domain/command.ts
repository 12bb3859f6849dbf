import type { TProperties, TSchema } from '@sinclair/typebox';
import type { Actor, EventSpec, NewEvent } from './event.js';
import type { Draw } from './games/game-definition.js';
import type { GameSet } from './games/game-set.js';
import type { Calendar } from './scores/periods.js';
import type { Game, LeagueState, RecordKind, References, Texts } from './state.js';
import type { VersionedEvent } from './upcasters/upcast.js';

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
  /** A replay has none, and takes the log's word within bounds. */
  calendar?: Calendar;
  /** A replay gives the recorded event that comes next, for rules that must take the log's word. */
  replay?: { readonly next: (VersionedEvent & { position?: number }) | undefined };
}

/** Whoever runs a decision applies each event before asking for the next, so the state is always current. */
export type Decision = Iterable<NewEvent, void, undefined>;

/** The events of one recorded command, in today's shape. */
export type Recorded = readonly [NewEvent & { actor: Actor }, ...NewEvent[]];

/** A command's rule. Ids, digests and commitments are made by the caller, so that deciding needs no randomness. */
export interface CommandDefinition<Command extends { type: string } = { type: string }>
  extends Rights<Command>, Loading<Command>, Timing<Command>, Recognition<Command> {
  type: Command['type'];
  /** Gives the command's events. A `Refusal`, thrown at any point, means that none of them happened. */
  decide(state: LeagueState, command: Command, context: Context): Decision;
}

/** Who may give a command. */
interface Rights<Command> {
  /** `organiser` includes the admin. `system` is the service alone. `operator` is the admin or the service. */
  givenBy: 'organiser' | 'system' | 'operator';
  alsoBy?: 'scorer' | 'auditor' | 'system';
  /** Whether this player's key may give it too. */
  playerMay?(state: LeagueState, command: Command, playerId: string): boolean;
}

/** Which records the event store loads before a command is decided. */
interface Loading<Command> {
  /** The records that the command names. Its players' open games are loaded with them. */
  needs?(command: Command, texts: Texts): References;
  /** The kind of those records that are new, and need no lookup. */
  creates?: RecordKind;
  /** The records that those lead to, a step at a time: each is loaded before the next is asked for. */
  thenNeeds?(state: LeagueState, command: Command, calendar?: Calendar): Iterable<References>;
}

/** How a command is ordered among deadlines and the service's own work. */
interface Timing<Command> {
  /** The game in which the command takes a turn. If it came in time, that turn's deadline waits for it. */
  plays?(command: Command, state: LeagueState): string | undefined;
  /** The command of the service that is due by now, if any. It precedes every later command in the league. */
  due?(state: LeagueState, nowMs: number): Command | undefined;
  /** The types of the commands that prepare the due one, and alone may precede it. */
  steps?: readonly string[];
}

/** How a replay gets from recorded events back to their command, in order to decide it again. */
interface Recognition<Command> {
  /** `recognise` is asked if the last event has one of these types, or else if the first has one of those. */
  endsWith?: readonly string[];
  beginsWith?: readonly string[];
  recognise?(events: Recorded, state: LeagueState): Omit<Command, 'type'> | undefined;
  /** A move needs only its game, so a proof of one game can decide it again. */
  isMove?: true;
}

/** For a command whose first event has all of its fields. */
export function recognisedBy<Data>(event: { type: string; dataOf(event: NewEvent): Data | undefined }): {
  beginsWith: string[];
  recognise: (events: Recorded) => Data | undefined;
} {
  return { beginsWith: [event.type], recognise: ([first]) => event.dataOf(first) };
}

/** For the service's own commands, which nobody is there to be refused. A replay reports the fault. */
export function check(holds: boolean | undefined, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

export function defineCommand<Command extends { type: string }>(
  definition: CommandDefinition<Command>,
): CommandDefinition<Command> {
  return definition;
}

/** A line of a backup, for a row of a table beside the log. A checker with no database must know its shape too. */
export interface BackupRecord {
  record: string;
  fields: TProperties;
}

/** The definitions that lie together in one file. */
export interface Feature {
  events: readonly EventSpec<string, TSchema, never>[];
  commands: readonly CommandDefinition<never>[];
  /** Those that it adds to `Records`. */
  records?: readonly RecordKind[];
  backupRecords?: readonly BackupRecord[];
}
