import type { TSchema } from '@sinclair/typebox';
import { AWARDS } from './awards/awards.js';
import { BANS } from './bans/bans.js';
import type { BackupRecord, CommandDefinition, Feature } from './command.js';
import type { EventDefinition, EventEnvelope, EventSpec, NewEvent } from './event.js';
import { GAME_FEATURES } from './games/index.js';
import { INVITATIONS } from './invitations/invitations.js';
import { KEYS } from './keys/keys.js';
import { LEAGUES } from './leagues/leagues.js';
import { PLAYERS } from './players/players.js';
import { POINTS } from './players/points.js';
import { REMOVAL } from './players/removal.js';
import { SCHEDULES } from './schedules/schedules.js';
import { SCORE_BOARDS } from './scores/boards.js';
import { RUNS } from './scores/runs.js';
import { SCORE_VOIDS } from './scores/voids.js';
import { SEASON_ENDINGS } from './seasons/ending.js';
import { SEASONS } from './seasons/schedule.js';
import { SNAPSHOTS } from './snapshots/snapshots.js';
import { RECORD_KINDS } from './state.js';
import { ABSENCES } from './tournaments/absences.js';
import { CHANGES } from './tournaments/changes.js';
import { ENTRIES } from './tournaments/entries.js';
import { MENDING } from './tournaments/mending.js';
import { PAIRING_GAMES } from './tournaments/pairing-games.js';
import { REDRAWS } from './tournaments/redraws.js';
import { ROUNDS } from './tournaments/rounds.js';
import { WEBHOOKS } from './webhooks/webhooks.js';

const FEATURES = [
  LEAGUES,
  KEYS,
  PLAYERS,
  REMOVAL,
  BANS,
  ...GAME_FEATURES,
  POINTS,
  SNAPSHOTS,
  INVITATIONS,
  AWARDS,
  // Before the ends of seasons and periods, since what is due goes in this order.
  SCHEDULES,
  SEASONS,
  SEASON_ENDINGS,
  ENTRIES,
  CHANGES,
  ABSENCES,
  ROUNDS,
  REDRAWS,
  MENDING,
  PAIRING_GAMES,
  SCORE_BOARDS,
  RUNS,
  SCORE_VOIDS,
  WEBHOOKS,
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
/** A replay tries to recognise commands in this order. */
export const COMMANDS: CommandDefinition[] = [];

export const BACKUP_RECORDS: BackupRecord[] = [];

/** An event takes the place of any other of its type. */
export function addFeature({ events, commands, records = [], backupRecords = [] }: Feature): void {
  RECORD_KINDS.push(...records);
  BACKUP_RECORDS.push(...backupRecords);
  for (const event of events) EVENTS.set(event.type, event);
  COMMANDS.push(...(commands as readonly unknown[] as CommandDefinition[]));
}

for (const feature of FEATURES) addFeature(feature as Feature);

export const EVENT_TYPES = [...EVENTS.keys()] as EventType[];
