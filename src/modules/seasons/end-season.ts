import { Injectable } from '@nestjs/common';
import { inUse, ofItsHead } from '../../database/generations.js';
import type { Command } from '../../domain/rulebook.js';
import { gameOf, leagueOf } from '../../domain/state.js';
import { CatchUpWork } from '../../event-store/due-work.js';
import type { Batch } from '../../event-store/write/batch.js';
import { chunksOf } from '../../formats/chunks.js';
import { nextRepeat } from '../../formats/zones.js';
import { readWholeBoard, snapshotFacts } from '../leaderboard/index.js';

const AT_A_TIME = 1_000;
/** A read waits for the write before it, so one serves several. */
const READ_AT_A_TIME = 5 * AT_A_TIME;

/** The earliest deadlines first. */
const OPEN_GAMES = `SELECT id FROM games WHERE ${inUse('games')} AND deadline < $2 ORDER BY deadline, id`;

/** Takes every step of a season's end. The batch holds the league's lock, so the end is whole or not at all. */
async function endSeason(batch: Batch): Promise<void> {
  const { sql, head, cache } = batch;
  const { season, running = [], timeZone } = leagueOf(cache.state);
  if (!season) return;
  const { label, endsAt, then, series } = season;
  // As if each step had come just before the end, so that no later deadline goes first.
  const context = {
    league: head.slug,
    actor: 'system',
    arrivedMs: Date.parse(endsAt) - 1 - batch.applied.leadMs,
  } as const;

  /** A reset leaves a tournament's games alone. */
  const playsOn = (command: Command): boolean =>
    command.type === 'CutGame' && gameOf(cache.state, command.gameId).pairing !== undefined;

  async function give(commands: readonly Command[]): Promise<void> {
    for (let done = 0; done < commands.length; done += AT_A_TIME) {
      const submissions = commands.slice(done, done + AT_A_TIME).map((command) => ({ context, command }));
      await batch.load(submissions);
      for (const submission of submissions) if (!playsOn(submission.command)) batch.apply(submission);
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

  async function reset(everybody: string[]): Promise<void> {
    for (const players of chunksOf(everybody, READ_AT_A_TIME)) {
      await cache.load(sql, { players });
      for (const playerIds of chunksOf(players, AT_A_TIME))
        await batch.commit({ context, command: { type: 'ResetPlayers', playerIds } });
    }
  }

  await toGamesDueBefore(endsAt, 'ExpireGame');
  if (then === 'close')
    await give(
      running.map((tournament) => ({ type: 'CancelTournament', label: tournament, reason: 'season' })),
    );
  if (then !== 'continue') await toGamesDueBefore('infinity', 'CutGame');
  const rows = await readWholeBoard(sql, head.leagueId, head.position);
  await give([
    { type: 'SnapshotSeason', snapshot: await snapshotFacts(sql, head.leagueId, label, head.position, rows) },
  ]);
  if (then === 'reset') await reset(rows.map(({ id }) => id));
  const nextEndsAt =
    series &&
    nextRepeat(
      {
        firstAt: series.firstEndsAt,
        repeat: series.repeat,
        count: series.number - (series.earlier ?? 0),
        lastAt: endsAt,
      },
      timeZone,
    );
  await give([{ type: 'EndSeason', nextEndsAt }]);
}

@Injectable()
export class SeasonEnds extends CatchUpWork {
  readonly source = `SELECT heads.league_id, slug, heads.position, season_ends AS due, '' AS id
    FROM settings JOIN heads ON ${ofItsHead('settings')} AND NOT retired`;
  readonly steps = { of: 'EndSeason', take: endSeason } as const;
}
