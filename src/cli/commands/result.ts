import type { Game, LeagueClient } from '../../client/index.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdsFor } from '../find-player.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { say } from '../terminal.js';

interface Flags extends GlobalFlags {
  args: string[];
  tie?: boolean;
  score?: string[];
  note?: string;
  tournament?: string;
  forfeited?: string[];
  confirm?: string;
  reject?: string;
}

async function enter(
  league: LeagueClient,
  { args: [kind, ...teams], tie, score, note, tournament, forfeited }: Flags,
): Promise<Game> {
  if (kind === undefined || teams.length < 2)
    throw new UsageError('Give the kind of game, and at least two sides, best first.');
  const sides = [];
  for (const [index, team] of teams.entries()) {
    // A name may hold a + of its own.
    const names = team.includes('+') && !(await league.playerNamed(team)) ? team.split('+') : [team];
    sides.push({
      playerIds: await playerIdsFor(league, names),
      place: tie ? 1 : index + 1,
      score: score?.[index],
    });
  }
  return league.enterResult({
    kind,
    sides,
    note,
    tournament,
    forfeited: forfeited && (await playerIdsFor(league, forfeited)),
  });
}

export function run(flags: Flags): Promise<void> {
  const { confirm, reject } = flags;
  return reading(targetOf(flags), async (league) => {
    const game = await (confirm
      ? league.confirmResult(confirm)
      : reject
        ? league.rejectResult(reject)
        : enter(league, flags));
    say(
      `The game ${game.id} is ${game.status}${game.status === 'reported' ? ', and waits to be confirmed' : ''}.`,
    );
  });
}
