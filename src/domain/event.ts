import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { exactly, hex32, instant, jsonObject, matching, whole } from './fields.js';
import type { LeagueState, RecordKind, References } from './state.js';
import type { Naming } from './wording.js';

export type Actor = 'admin' | 'system' | `key:${string}`;

/** The ledger's format allows no other form of actor. */
export const ACTOR_PATTERN = /^(admin|system|key:[0-9a-f-]{36})$/;

/** What the rules decide, in today's shape, before the ledger numbers and hashes it. */
export interface NewEvent<Type extends string = string, Data = object> {
  type: Type;
  data: Data;
}

export interface EventEnvelope {
  league: string;
  position: number;
  commandEnd: number;
  at: string;
  actor: Actor;
  version: number;
  hash: string;
}

export interface Receipt {
  position: number;
  hash: string;
}

/** Where and when an event happened. */
export interface Stamp {
  position: number;
  atMs: number;
  actor: Actor;
  /** The position of its command's last event, which is not known until that command is decided. */
  commandEnd?: number;
}

export type TextKind = 'name' | 'note' | 'metadata';

export interface EventSpec<Type extends string, Shape extends TSchema, Data = Static<Shape>> {
  type: Type;
  /** The shape of today's version. The older ones are in upcasters/. */
  shape: Shape;
  /** The records that it names, which are loaded before it evolves them. */
  refers?(data: Data): References;
  /** The kind of those records that are new. */
  creates?: RecordKind;
  /** The names and notes that lie beside the log for it. Erasing any player behind its records deletes them. */
  texts?(data: Data): { is: TextKind; digest?: string }[];
  /** The seed of its game, which ends here. */
  reveals?(data: Data): string | undefined;
  /** A command may have any number of these. It has no other events, and is handled a part at a time. */
  inBulk?: boolean;
  evolve(state: LeagueState, data: Data, stamp: Stamp): void;
  /** One line that says what it means, without its position or time. */
  sentence(data: Data, page: Naming, position: number): string;
}

export interface EventDefinition<
  Type extends string = string,
  Shape extends TSchema = TSchema,
  Data = Static<Shape>,
> extends EventSpec<Type, Shape, Data> {
  of(data: Data): NewEvent<Type, Data>;
  /** The data of an event in today's shape, if it is of this type. */
  dataOf(event: NewEvent | undefined): Data | undefined;
}

export function defineEvent<
  const Type extends string,
  Shape extends TSchema,
  Data extends object = Static<Shape> & object,
>(spec: EventSpec<Type, Shape, NoInfer<Data>>): EventDefinition<Type, Shape, Data> {
  const { type } = spec;
  return {
    ...spec,
    of: (data) => ({ type, data }),
    dataOf: (event) => (event?.type === type ? (event.data as Data) : undefined),
  };
}

export function thePlayer({ playerId }: { playerId?: string }): References {
  return { players: playerId === undefined ? [] : [playerId] };
}

export function theGame({ gameId }: { gameId: string }): References {
  return { games: [gameId] };
}

export function theGameAndPlayer({ gameId, playerId }: { gameId?: string; playerId?: string }): References {
  return { games: gameId === undefined ? [] : [gameId], players: playerId === undefined ? [] : [playerId] };
}

export function theNote({
  noteDigest,
}: {
  noteDigest?: string;
}): [{ is: 'note'; digest: string | undefined }] {
  return [{ is: 'note', digest: noteDigest }];
}

export function stampOf({ position, commandEnd, actor, at }: EventEnvelope, atMs = Date.parse(at)): Stamp {
  return { position, commandEnd, actor, atMs };
}

export const EVENT_ENVELOPE = exactly({
  league: Type.String(),
  position: whole(1),
  commandEnd: whole(1),
  at: instant,
  actor: matching(ACTOR_PATTERN),
  type: matching(/^\w{1,64}$/),
  version: whole(1),
  data: jsonObject,
  hash: hex32,
});
