import { inUse } from '../database/generations.js';
import { nextSeasonEnd } from '../formats/zones.js';
import { snapshotFacts } from '../leaderboard/snapshot-facts.js';
import { readWholeBoard } from '../leaderboard/whole-boards.js';
import type { Batch } from '../ledger/batch.js';
import type { Command } from '../rules/rulebook.js';
import { leagueOf } from '../rules/state.js';

const AT_A_TIME = 1_000;

/** The earliest deadlines first. */
const OPEN_GAMES = `SELECT id FROM games WHERE ${inUse('games')} AND deadline < $2 ORDER BY deadline, id`;

/** Takes every step of a season's end. The batch holds the league's lock, so the end is whole or not at all. */
export async function endSeason(batch: Batch): Promise<void> {
  const { sql, head, cache } = batch;
  const { season, running = [], timeZone } = leagueOf(cache.state);
  if (!season) return;
  const { label, endsAt, then } = season;
  // As if each step had come just before the end, so that no later deadline goes first.
  const envelope = {
    league: head.slug,
    actor: 'system',
    arrivedMs: Date.parse(endsAt) - 1 - batch.applied.leadMs,
  } as const;

  async function give(commands: readonly Command[]): Promise<void> {
    for (let done = 0; done < commands.length; done += AT_A_TIME) {
      const submissions = commands.slice(done, done + AT_A_TIME).map((command) => ({ envelope, command }));
      await batch.load(submissions);
      for (const submission of submissions) batch.apply(submission);
      await batch.writeLocked({ isLast: false });
      cache.trim();
    }
  }

  async function toGamesDueBefore(deadline: string, type: 'ExpireGame' | 'CutGame'): Promise<void> {
    await give(
      (await sql.query<{ id: string }>(OPEN_GAMES, [head.leagueId, deadline])).map(({ id }) => ({
        type,
        gameId: id,
      })),
    );
  }

  await toGamesDueBefore(endsAt, 'ExpireGame');
  if (then !== 'continue') {
    await give(running.map((tournament) => ({ type: 'CancelTournament', label: tournament })));
    await toGamesDueBefore('infinity', 'CutGame');
  }
  const rows = await readWholeBoard(sql, head.leagueId, head.position);
  await give([
    { type: 'SnapshotSeason', snapshot: await snapshotFacts(sql, head.leagueId, label, head.position, rows) },
  ]);
  for (let done = 0; then === 'reset' && done < rows.length; done += AT_A_TIME)
    await batch.commit({
      envelope,
      command: { type: 'ResetPlayers', playerIds: rows.slice(done, done + AT_A_TIME).map(({ id }) => id) },
    });
  await give([{ type: 'EndSeason', nextEndsAt: nextSeasonEnd(season, timeZone) }]);
}
