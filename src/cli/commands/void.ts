import type { BoardChange, LeagueClient, RowChange, Voids } from '../../client/index.js';
import type { GamesToVoid } from '../../client/league/voids.js';
import { FROM_OPTION, parseCount, PUBLIC_NOTE_OPTION, TO_OPTION } from '../arguments.js';
import { alignedLines } from '../columns.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdOf, playerIdsFor } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('void')
  .description('void many games at once, or see the boards without them')
  .examples(
    'void --between Ada Bo --dry-run',
    'void --kind code-break --from 2026-09-01T08:00Z --note "The code leaked"',
  )
  .argument('[games...]', 'the ids of games, in place of the flags that choose them')
  .option('--kind <kind>', 'games of this kind')
  .option('--rules <version>', 'games under this version of their rules', parseCount)
  .option('--player <player>', 'games of this player: a name, an id, or ext: and an external id')
  .option('--between <players...>', 'games of these two players')
  .option('--tournament <label>', 'games of this tournament')
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION)
  .option('--note <note>', "why; for organisers, auditors and each game's players")
  .addOption(PUBLIC_NOTE_OPTION)
  .option('--partial', 'take back only what each player has available')
  .option('--dry-run', 'say what it would do, and write nothing')
  .option('--json', "write the service's answer, with the whole boards");

type Flags = FlagsOf<typeof command>;

function checkUsage({ args, kind, rules, player, between, tournament, from, to, note, dryRun }: Flags): void {
  const hasFilter = (kind ?? rules ?? player ?? between ?? tournament ?? from ?? to) !== undefined;
  if (hasFilter === args[0].length > 0)
    throw new UsageError(
      'Either give the ids of games, or choose them with --kind, --rules, --player, --between, --tournament, --from or --to.',
    );
  if (between && between.length !== 2) throw new UsageError('Give --between two players.');
  if (note === undefined && !dryRun) throw new UsageError('Say why, with --note. Or give --dry-run.');
}

async function gamesOf(league: LeagueClient, flags: Flags): Promise<GamesToVoid> {
  const { args, kind, rules, player, tournament, from, to, partial } = flags;
  if (args[0].length > 0) return { gameIds: args[0], partial };
  const playerId = player === undefined ? undefined : await playerIdOf(league, player);
  const between = flags.between && (await playerIdsFor(league, flags.between));
  return { where: { kind, rules, playerId, between, tournament, from, to }, partial };
}

/** The rows that change. */
function boardLines({ board, items }: BoardChange): string[] {
  const cells = (place: RowChange['after']): string[] =>
    place ? [String(place.rank), String(place.value)] : ['-', '-'];
  const rows = items
    .filter(({ before, after }) => before?.rank !== after?.rank || before?.value !== after?.value)
    .map(({ name, before, after }) => [name, ...cells(before), ...cells(after)]);
  const measure = board === 'points' ? 'Points' : 'Rating';
  return [
    '',
    ...alignedLines([
      [`Board ${board}`, 'Rank', measure, 'New rank', `New ${measure.toLowerCase()}`],
      ...rows,
    ]),
  ];
}

function linesOf({ gameIds, refused, boards }: Voids, dryRun?: boolean): string[] {
  const games = counted(gameIds.length, 'game');
  if (gameIds.length + refused.length === 0) return ['No finished game matches.'];
  const outcome =
    refused.length === 0
      ? [dryRun ? `This would void ${games}. Nothing was written.` : `Voided ${games}.`]
      : [
          `This would void nothing, because ${counted(refused.length, 'game')} cannot be voided:`,
          ...refused.map(({ gameId, detail, code }) => `  ${gameId}: ${detail} [${code}]`),
          ...(gameIds.length > 0 ? [`Without the other ${games}:`] : []),
        ];
  return [...outcome, ...(boards.length > 0 ? boards.flatMap(boardLines) : ['No board changes.'])];
}

export function run(flags: Flags): Promise<void> {
  checkUsage(flags);
  const { note = '', publicNote, dryRun, json } = flags;
  return reading(flags, async (league) => {
    const games = await gamesOf(league, flags);
    const answer = await (dryRun
      ? league.voids.preview(games)
      : league.voids.apply({ ...games, note, private: publicNote ? false : undefined }));
    for (const line of json ? [JSON.stringify(answer)] : linesOf(answer, dryRun)) say(line);
  });
}
