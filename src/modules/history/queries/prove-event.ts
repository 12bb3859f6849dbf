import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ZERO_HASH } from '../chain/hashes.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { eventsOfGames, findEvents } from '../ledger/log.js';
import { Notary } from '../ledger/notary.js';
import { namesOf } from '../players/player-body.js';
import { eventProofText, type GameProof, type ProvenEvent } from '../proofs/proof-files.js';
import type { Signing } from '../replay/signature-check.js';
import type { Receipt } from '../rules/event.js';
import { playerIdsOf } from '../rules/events.js';
import { Refusal } from '../rules/refusal.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import { gameNotFound } from '../rules/state.js';

/** Some events of one league, each with the hash before it and its path to the head's checkpoint. */
async function proven(
  database: Database,
  notary: Notary,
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
  const { paths, ...signing } = await notary.prove(league, positions);
  return {
    ...signing,
    events: events.map((event, at) => ({
      previous: hashAt.get(event.position - 1) ?? ZERO_HASH,
      event,
      path: paths[at] ?? [],
    })),
  };
}

export class ProveEvent extends Query<string> {
  constructor(
    readonly league: OpenLeague,
    readonly position: number,
  ) {
    super();
  }
}

@QueryHandler(ProveEvent)
export class ProveEventHandler implements IQueryHandler<ProveEvent> {
  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
  ) {}

  async execute({ league, position }: ProveEvent): Promise<string> {
    const search = { after: position - 1, upTo: Math.min(position, league.position), limit: 1 };
    const found = await findEvents(this.database, league, search);
    const {
      events: [event],
      ...signing
    } = await proven(this.database, this.notary, league, found);
    if (!event)
      throw new Refusal('not-found', `There is no such event: the log runs from 1 to ${league.position}.`);
    return eventProofText({ ...event, ...signing });
  }
}

export class ProveGame extends Query<GameProof> {
  constructor(
    readonly league: OpenLeague,
    readonly gameId: string,
  ) {
    super();
  }
}

@QueryHandler(ProveGame)
export class ProveGameHandler implements IQueryHandler<ProveGame> {
  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
  ) {}

  async execute({ league, gameId }: ProveGame): Promise<GameProof> {
    const [found = []] = await eventsOfGames(this.database, league.leagueId, [
      { id: gameId, upTo: league.position },
    ]);
    if (found.length === 0) throw gameNotFound(gameId);
    const events = found.map((event) => ({ ...event, league: league.slug }));
    const names = await namesOf(this.database, league.leagueId, events.flatMap(playerIdsOf));
    const proof = await proven(this.database, this.notary, league, events);
    return { format: 'playledger-game-proof', version: 1, ...proof, names: Object.fromEntries(names) };
  }
}
