// What any event says of itself, through its definition.
import type { TSchema } from '@sinclair/typebox';
import type { EventSpec, NewEvent, Stamp } from './event.js';
import { EVENTS } from './rulebook.js';
import { type LeagueState, playersBehind, type References } from './state.js';

/** An event with no `version` is in today's shape. */
type AnyEvent = NewEvent & { version?: number };

export function definitionOf({ type }: { type: string }): EventSpec<string, TSchema, object> {
  const definition = EVENTS.get(type);
  if (!definition) throw new Error(`This playledger is too old to know the event type ${type}. Upgrade it.`);
  return definition;
}

/** The shapes of a type's `data`, from version 1 up. None, if the type is unknown. */
export function shapesOf(type: string): TSchema[] {
  const definition = EVENTS.get(type);
  return definition ? [...(definition.older ?? []).map(({ shape }) => shape), definition.shape] : [];
}

export function shapeOf({ type, version }: { type: string; version: number }): TSchema | undefined {
  const { older = [], shape } = definitionOf({ type });
  return version === older.length + 1 ? shape : older[version - 1]?.shape;
}

/** The one place where a stored event is lifted to today's shape. Its hash fits only the stored one. */
export function upcast<Event extends AnyEvent>(event: Event): Event {
  const { older = [] } = definitionOf(event);
  const data = older[(event.version ?? Infinity) - 1]?.upcast(event.data as never) ?? event.data;
  return data === event.data ? event : { ...event, version: older.length + 1, data };
}

/** The oldest version that can say the same, so that a league which uses nothing new suits older checkers. */
export function downcast(event: NewEvent): { version: number; data: object } {
  const { older = [] } = definitionOf(event);
  for (const [index, version] of older.entries()) {
    const data = version.downcast(event.data);
    if (data) return { version: index + 1, data };
  }
  return { version: older.length + 1, data: event.data };
}

/** Applies one event. Live writes, rebuilds, audits and offline verification all go through here. */
export function evolve(state: LeagueState, event: AnyEvent, stamp: Stamp): void {
  definitionOf(event).evolve(state, upcast(event).data, stamp);
}

/** A page may be older than its service, so an unknown type refers to nothing. */
export function referencesOf(event: AnyEvent): References {
  return EVENTS.get(event.type)?.refers?.(upcast(event).data) ?? {};
}

export function gameIdOf(event: AnyEvent): string | undefined {
  return referencesOf(event).games?.[0];
}

export function playerIdsOf(event: AnyEvent): readonly string[] {
  return referencesOf(event).players ?? [];
}

/** The names and notes that lie beside the log for an event. */
export function textsOf(event: AnyEvent): { is: 'name' | 'note'; digest: string }[] {
  const texts = EVENTS.get(event.type)?.texts?.(upcast(event).data) ?? [];
  return texts.flatMap(({ is, digest }) => (digest === undefined ? [] : { is, digest }));
}

/** The players whose erasure deletes those texts: those that the event names, or else its game's. */
export function subjectsOfText(state: LeagueState, event: AnyEvent): string[] {
  const references = referencesOf(event);
  return references.players ? [...references.players] : playersBehind(state, references);
}

export function revealedSeed(event: AnyEvent): string | undefined {
  return definitionOf(event).reveals?.(upcast(event).data);
}

export function isInBulk({ type }: { type: string }): boolean {
  return EVENTS.get(type)?.inBulk ?? false;
}
