// What any event says of itself, through its definition.
import type { TSchema } from '@sinclair/typebox';
import type { EventSpec, Stamp, TextKind } from './event.js';
import { EVENTS } from './rulebook.js';
import { type LeagueState, playersBehind, type References } from './state.js';
import { OLDER_VERSIONS } from './upcasters/older-versions.js';
import { currentVersion, upcast, type VersionedEvent } from './upcasters/upcast.js';

export { currentVersion, upcast };

export function definitionOf({ type }: { type: string }): EventSpec<string, TSchema, object> {
  const definition = EVENTS.get(type);
  if (!definition) throw new Error(`This playledger is too old to know the event type ${type}. Upgrade it.`);
  return definition;
}

/** The shapes of a type's `data`, from version 1 up. An unknown type has none. */
export function shapesOf(type: string): TSchema[] {
  const definition = EVENTS.get(type);
  return definition ? [...(OLDER_VERSIONS.get(type) ?? []).map(({ shape }) => shape), definition.shape] : [];
}

export function shapeOf(event: { type: string; version: number }): TSchema | undefined {
  const { shape } = definitionOf(event);
  return event.version === currentVersion(event)
    ? shape
    : OLDER_VERSIONS.get(event.type)?.[event.version - 1]?.shape;
}

/** Applies one event. Live writes, rebuilds, audits and offline verification all go through here. */
export function evolve(state: LeagueState, event: VersionedEvent, stamp: Stamp): void {
  definitionOf(event).evolve(state, upcast(event).data, stamp);
}

/** A page may be older than its service, so an unknown type refers to nothing. */
export function referencesOf(event: VersionedEvent): References {
  return EVENTS.get(event.type)?.refers?.(upcast(event).data) ?? {};
}

export function gameIdOf(event: VersionedEvent): string | undefined {
  return referencesOf(event).games?.[0];
}

export function playerIdsOf(event: VersionedEvent): readonly string[] {
  return referencesOf(event).players ?? [];
}

/** The names and notes that lie beside the log for an event. */
export function textsOf(event: VersionedEvent): { is: TextKind; digest: string }[] {
  const texts = EVENTS.get(event.type)?.texts?.(upcast(event).data);
  return texts?.flatMap(({ is, digest }) => (digest === undefined ? [] : { is, digest })) ?? [];
}

/** The players whose erasure deletes those texts: those that the event names, or else its game's. */
export function subjectsOfText(state: LeagueState, event: VersionedEvent): string[] {
  const references = referencesOf(event);
  return references.players ? [...references.players] : playersBehind(state, references);
}

export function revealedSeed(event: VersionedEvent): string | undefined {
  return definitionOf(event).reveals?.(upcast(event).data);
}

export function isInBulk({ type }: { type: string }): boolean {
  return EVENTS.get(type)?.inBulk ?? false;
}
