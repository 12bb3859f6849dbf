import { InvalidArgumentError } from '@commander-js/extra-typings';
import { everyItem, type LeagueClient, type StatementLine } from '../../client/index.js';
import type { Between, EventFilter } from '../../client/league-client.js';
import { LIMITS } from '../../domain/limits.js';
import { eventSentence, statementSentence } from '../../domain/sentences.js';
import { FROM_OPTION, TO_OPTION } from '../arguments.js';
import { type Connection, reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { findPlayer, isId } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { inert, print } from '../terminal.js';
import { counted, instantText } from '../wording.js';

function parseGameId(typed: string): string {
  if (isId(typed.trim())) return typed.trim();
  throw new InvalidArgumentError("Give a game's id, which ends the address of its page.");
}

export const command = new Subcommand('history')
  .description("print the events, a player's statement, or a game move by move")
  .examples('history', 'history --player "Lisa Smith"')
  .option('--player <player>', 'why they have the points they have; a name, an id or ext:ID')
  .option('--actor <actor>', 'only the events of admin, system or key:ID')
  .option('--game <id>', 'only this game, with its sealed moves and its places once it is over', parseGameId)
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION);

function asLine(text: string): string {
  return `${inert(text)}\n`;
}

async function printEvents(league: LeagueClient, filter: EventFilter): Promise<void> {
  const width = String((await league.get()).head.position).length;
  let cursor: string | undefined;
  do {
    const page = await league.events({ ...filter, limit: LIMITS.pageRows, cursor });
    const lines = page.items.map((event) =>
      asLine(
        `${String(event.position).padStart(width)}  ${instantText(event.at)}  ${eventSentence(event, page)}`,
      ),
    );
    await print(lines.join(''));
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
}

async function printGame(league: LeagueClient, gameId: string, filter: EventFilter): Promise<void> {
  const { seats } = await league.game(gameId);
  await printEvents(league, { ...filter, gameId });
  if (seats.length < 2) return;
  const lines = seats
    .flatMap(({ place, name, score }) => (place === undefined ? [] : { place, name, score }))
    .sort((a, b) => a.place - b.place)
    .map(({ place, name, score }) =>
      asLine(`${place}. ${name}${score === undefined ? '' : `, scoring ${score}`}`),
    );
  await print(lines.join(''));
}

async function playerCalled(league: LeagueClient, typed: string): Promise<{ id: string; name: string }> {
  const player = await findPlayer(league, typed);
  if (player) return player;
  const id = typed.trim();
  if (isId(id)) return { id, name: `Player ${id}` };
  throw new Error(`The league ${league.slug} has no player called "${typed}". playledger export lists them.`);
}

function cellsOf(line: StatementLine, titles: Record<string, string>): string[] {
  const change = line.delta < 0 ? String(line.delta) : `+${line.delta}`;
  return [
    String(line.position),
    instantText(line.at),
    change,
    String(line.points),
    statementSentence(line, titles),
  ];
}

async function printStatement({ client, league }: Connection, typed: string, period: Between): Promise<void> {
  const titles = Object.fromEntries((await client.kinds()).items.map(({ kind, title }) => [kind, title]));
  const { id, name } = await playerCalled(league, typed);
  const rows = [['Position', 'When'.padEnd('2026-12-25T10:00:00Z'.length), 'Change', 'Points', 'Why']];
  let sum = 0;
  let points = 0;
  for await (const line of everyItem((paging) => league.statement(id, { ...paging, ...period }))) {
    rows.push(cellsOf(line, titles));
    sum += line.delta;
    points = line.points;
  }

  const widths = [0, 1, 2, 3].map((column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const lines = rows.map((row) =>
    asLine(row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  ')),
  );
  await print(lines.join(''));
  if (period.from === undefined && sum !== points)
    throw new Error(`The changes add up to ${sum}, not ${points}. Run playledger audit.`);
  await print(asLine(`${name}: the changes add up to ${counted(sum, 'point')}.`));
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { player, actor, game, from, to } = flags;
  if (player !== undefined && actor !== undefined)
    throw new UsageError('Give --player or --actor, not both.');
  if (player !== undefined && game !== undefined) throw new UsageError('Give --player or --game, not both.');
  if (game !== undefined) return reading(flags, (league) => printGame(league, game, { actor, from, to }));
  return reading(flags, (league, connection) =>
    player === undefined
      ? printEvents(league, { actor, from, to })
      : printStatement(connection, player, { from, to }),
  );
}
