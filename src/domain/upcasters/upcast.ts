import type { NewEvent } from '../event.js';
import type { JsonObject } from '../fields.js';
import { OLDER_VERSIONS } from './older-versions.js';

/** An event with no `version` is in today's shape. */
export type VersionedEvent = NewEvent & { version?: number; upcastFrom?: number };

/** The version in which events of this type are written. */
export function currentVersion({ type }: { type: string }): number {
  return (OLDER_VERSIONS.get(type)?.length ?? 0) + 1;
}

/** The one place where a stored event is lifted to today's shape. Its hash fits only the stored one. */
export function upcast<Event extends VersionedEvent>(event: Event): Event {
  const older = OLDER_VERSIONS.get(event.type) ?? [];
  let data = event.data as JsonObject;
  for (let at = (event.version ?? Infinity) - 1; at < older.length; at++)
    data = older[at]?.upcast?.(data) ?? data;
  return data === event.data
    ? event
    : { ...event, version: older.length + 1, upcastFrom: event.version, data };
}
