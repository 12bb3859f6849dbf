import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import type { Receipt } from '../../../domain/event.js';
import { Refusal } from '../../../domain/refusal.js';
import type { LedgerEvent } from '../../../domain/rulebook.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { findEvents } from '../../../event-store/log.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { ZERO_HASH } from '../../../proofs/node/hashes.js';
import { eventProofText, type ProvenEvent } from '../../../proofs/proof-files.js';
import type { Signing } from '../../../verifier/signature-check.js';

/** Some events of one league, each with the hash before it and its path to the head's checkpoint. */
export async function proven(
  database: Database,
  checkpoints: CheckpointSigner,
  league: OpenLeague,
  events: LedgerEvent[],
): Promise<Signing & { events: ProvenEvent[] }> {
  const positions = events.map(({ position }) => position);
  const rows = await database.query<Receipt>(
    `SELECT found.* FROM unnest($2::bigint[]) AS wanted,
     LATERAL (SELECT position, hash FROM events WHERE league_id = $1 AND position = wanted - 1 LIMIT 1) found`,
    [league.leagueId, positions],
  );
  const hashAt = new Map(rows.map(({ position, hash }) => [position, hash]));
  const { paths, ...signing } = await checkpoints.prove(league, positions);
  return {
    ...signing,
    events: events.map((event, at) => ({
      previous: hashAt.get(event.position - 1) ?? ZERO_HASH,
      event,
      path: paths[at] ?? [],
    })),
  };
}

export class ProveEvent extends queryOf<string, { league: OpenLeague; position: number }>() {}

@QueryHandler(ProveEvent)
export class ProveEventHandler implements IQueryHandler<ProveEvent> {
  constructor(
    private readonly database: Database,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ league, position }: ProveEvent): Promise<string> {
    const search = { after: position - 1, upTo: Math.min(position, league.position), limit: 1 };
    const found = await findEvents(this.database, league, search);
    const {
      events: [event],
      ...signing
    } = await proven(this.database, this.checkpoints, league, found);
    if (!event)
      throw new Refusal('not-found', `There is no such event: the log runs from 1 to ${league.position}.`);
    return eventProofText({ ...event, ...signing });
  }
}
