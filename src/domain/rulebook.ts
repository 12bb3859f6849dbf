import type { TSchema } from '@sinclair/typebox';
import { AWARDS } from './awards.js';
import type { CommandDefinition, Feature } from './command.js';
import type { EventDefinition, EventEnvelope, EventSpec, NewEvent } from './event.js';
import { CODE_BREAK } from './games/code-break.js';
import { ROCK_PAPER_SCISSORS } from './games/rock-paper-scissors.js';
import { WORD_ZAP } from './games/word-zap.js';
import { INVITATIONS } from './invitations.js';
import { KEYS } from './keys.js';
import { LEAGUES } from './leagues.js';
import { BIDS } from './play/bids.js';
import { DEADLINES } from './play/deadlines.js';
import { LEAVING } from './play/leaving.js';
import { MOVES } from './play/moves.js';
import { OUTSIDE } from './play/outside.js';
import { QUEUE } from './play/queue.js';
import { SETTLEMENT } from './play/settlement.js';
import { VOIDS } from './play/voids.js';
import { PLAYERS } from './players.js';
import { POINTS } from './points.js';
import { REMOVAL } from './removal.js';
import { SEASON_ENDINGS } from './seasons/ending.js';
import { SEASONS } from './seasons/schedule.js';
import { SNAPSHOTS } from './snapshots.js';
import { ENTRIES } from './tournaments/entries.js';
import { PAIRING_GAMES } from './tournaments/pairing-games.js';
import { ROUNDS } from './tournaments/rounds.js';

const FEATURES = [
  LEAGUES,
  KEYS,
  PLAYERS,
  REMOVAL,
  BIDS,
  ROCK_PAPER_SCISSORS,
  CODE_BREAK,
  WORD_ZAP,
  MOVES,
  DEADLINES,
  LEAVING,
  SETTLEMENT,
  VOIDS,
  POINTS,
  SNAPSHOTS,
  INVITATIONS,
  AWARDS,
  OUTSIDE,
  SEASONS,
  SEASON_ENDINGS,
  QUEUE,
  ENTRIES,
  ROUNDS,
  PAIRING_GAMES,
] as const;

type Listed = (typeof FEATURES)[number];
type EventOf<Definition> =
  Definition extends Pick<EventDefinition<infer Type, TSchema, infer Data>, 'of'>
    ? NewEvent<Type, Data>
    : never;
type CommandOf<Definition> = Definition extends CommandDefinition<infer Given> ? Given : never;

export type KnownEvent = EventOf<Listed['events'][number]>;
export type EventType = KnownEvent['type'];
export type DataOf<Type extends EventType> = Extract<KnownEvent, { type: Type }>['data'];
export type Command = CommandOf<Listed['commands'][number]>;

/** An event as it is stored. Its `data` is that of its `version`, until it is upcast. */
export type LedgerEvent = KnownEvent & EventEnvelope;

type AnyEvent = EventSpec<string, TSchema, object>;

export const EVENTS = new Map<string, AnyEvent>();
/** Each way to recognise a command is a definition of its own. They decide alike, and the first is used. */
export const COMMANDS: CommandDefinition[] = [];

/** An event takes the place of any other of its type. */
export function addFeature({ events, commands }: Feature): void {
  for (const event of events) EVENTS.set(event.type, event);
  COMMANDS.push(...(commands as readonly unknown[] as CommandDefinition[]));
}

for (const feature of FEATURES) addFeature(feature as Feature);

export const EVENT_TYPES = [...EVENTS.keys()] as EventType[];
