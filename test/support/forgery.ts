/** What somebody who owns the archive, or the database, can do to a history. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../src/database/database.js';
import { EventRow, TextRow } from '../../src/event-store/entities.js';
import { readHead } from '../../src/event-store/heads.js';
import { eventRow } from '../../src/event-store/log.js';
import { GuardedWrite } from '../../src/event-store/write/guarded-write.js';
import { newFolder } from './cli.js';
import { hashOf, NO_HASH, recordsOf } from './outside-checker.js';

export async function historyOf(league) {
  const [header, ...records] = recordsOf(
    await (await league.archive({ signed: false, privateNotes: true })).text(),
  );
  const events = records.filter(({ record }) => record === 'event').map(({ event }) => event);
  return { header, events, texts: records.filter(({ record }) => record === 'text') };
}

export function ndjson(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function archiveOf({ header, events, texts }) {
  return ndjson([
    header,
    ...events.map((event) => ({ record: 'event', event })),
    ...texts,
    { record: 'end' },
  ]);
}

export function fileWith(content) {
  const path = join(newFolder(), 'history.ndjson');
  writeFileSync(path, content);
  return path;
}

/** Numbers and hashes the events anew. Neighbours that share a `commandEnd` stay one command. */
export function rehash({ header, events }) {
  const ends = events.map(({ commandEnd }) => commandEnd);
  let hash = NO_HASH;
  for (const [index, event] of events.entries()) {
    let end = index + 1;
    while (end < ends.length && ends[end] === ends[index]) end++;
    Object.assign(event, { position: index + 1, commandEnd: end });
    event.hash = hash = hashOf(hash, event);
  }
  header.head = { position: events.length, hash };
}

/** Puts a history in the place of a league's own, as the owner of the test's database. The views stay. */
export async function plant(service, league, { header: { head }, events, texts }) {
  const database = service.service.app.get(Database);
  const leagueId = await service.leagueId(league);
  // Citus keeps a dropped or disabled trigger on its shards, but passes a new function on to them.
  await service.sql(
    `CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN OLD; END'`,
  );
  await service.sql('DELETE FROM events WHERE league_id = $1', [leagueId]);
  await service.sql('DELETE FROM texts WHERE league_id = $1', [leagueId]);
  await new GuardedWrite(database, await readHead(database, leagueId))
    .insert(EventRow, events.map(eventRow))
    .insert(
      TextRow,
      texts.map(({ digest, salt, text }) => ({ digest, salt, text, position: 1, playerIds: [] })),
    )
    .run(database);
  await service.sql(`UPDATE heads SET position = $2, hash = decode($3, 'hex') WHERE league_id = $1`, [
    leagueId,
    head.position,
    head.hash,
  ]);
}
