import { setTimeout } from 'node:timers/promises';
import { everyItem, type LeagueClient, type NewTournament, type Tournament } from '../../client/index.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { saveBytes, STANDARD_STREAM } from '../files.js';
import { playerIdsFor } from '../find-player.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

const POLL_MS = 500;

interface Flags extends GlobalFlags, Omit<NewTournament, 'label' | 'kind'> {
  args: [action: string, label?: string];
  kind?: string;
  player?: string[];
  everybody?: boolean;
  wait?: boolean;
  as: 'table' | 'csv' | 'json' | 'gradebook.csv' | 'gradebook.xlsx';
  output?: string;
}

function summaryOf({ label, kind, format, status, standings }: Tournament): string {
  return `${label}: ${format} of ${kind}, ${status}, with ${counted(standings.length, 'player')}.`;
}

async function create(league: LeagueClient, label: string, flags: Flags): Promise<Tournament> {
  const { kind, format, rounds, gamesPerPairing, terms, turnSeconds, startsAt } = flags;
  if (kind === undefined) throw new UsageError('Say which game, with --kind.');
  const playerIds = await playerIdsFor(league, flags.player ?? []);
  if (flags.everybody)
    for await (const { id } of everyItem((paging) => league.leaderboard(paging)))
      if (!playerIds.includes(id)) playerIds.push(id);
  return league.tournaments.create({
    label,
    kind,
    format,
    playerIds,
    rounds,
    gamesPerPairing,
    terms,
    turnSeconds,
    startsAt,
  });
}

async function show(league: LeagueClient, label: string, wait?: boolean): Promise<void> {
  let tournament = await league.tournaments.get(label);
  while (wait && ['open', 'running'].includes(tournament.status))
    tournament = await setTimeout(POLL_MS).then(() => league.tournaments.get(label));
  const names = new Map(tournament.standings.map(({ playerId, name }) => [playerId, name]));
  say(summaryOf(tournament));
  for (const [index, { pairings }] of tournament.rounds.entries()) {
    say(`Round ${index + 1}`);
    for (const { playerIds, points, decided } of pairings) {
      const [first, second] = playerIds.map((id) => names.get(id) ?? id);
      say(
        second === undefined
          ? `  ${first ?? ''} has a bye`
          : `  ${first ?? ''} ${points.join(':')} ${second}${decided ? '' : ' (not over)'}`,
      );
    }
  }
  for (const line of (await (await league.tournaments.export(label, { format: 'table' })).text())
    .trimEnd()
    .split('\n'))
    say(line);
}

export function run(flags: Flags): Promise<void> {
  const [action, label = ''] = flags.args;
  if (action !== 'list' && label === '') throw new UsageError(`Give the tournament's label after ${action}.`);
  if ((action === 'enter' || action === 'withdraw') && !flags.player)
    throw new UsageError('Say who, with --player.');
  return reading(targetOf(flags), async (league) => {
    const { tournaments } = league;
    if (action === 'list')
      for await (const tournament of everyItem((paging) => tournaments.list(paging)))
        say(summaryOf(tournament));
    if (action === 'create') say(summaryOf(await create(league, label, flags)));
    if (action === 'cancel') say(summaryOf(await tournaments.cancel(label)));
    if (action === 'enter' || action === 'withdraw')
      for (const id of await playerIdsFor(league, flags.player ?? []))
        say(summaryOf(await tournaments[action](label, id)));
    if (action === 'start') await tournaments.start(label);
    if (action === 'start' || action === 'show') await show(league, label, flags.wait);
    if (action === 'export')
      await saveBytes(
        flags.output ?? STANDARD_STREAM,
        new Uint8Array(await (await tournaments.export(label, { format: flags.as })).arrayBuffer()),
      );
  });
}
