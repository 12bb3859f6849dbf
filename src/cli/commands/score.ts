import { InvalidArgumentError } from '@commander-js/extra-typings';
import { type Board, everyItem, type LeagueClient, type ListedRun, type NewRun } from '../../client/index.js';
import {
  FROM_OPTION,
  parseCount,
  parseJson,
  parseValue,
  PLAYER_ARGUMENT,
  PUBLIC_NOTE_OPTION,
  TO_OPTION,
} from '../arguments.js';
import { alignedLines } from '../columns.js';
import { reading } from '../connection.js';
import { playerIdOf } from '../find-player.js';
import { boardText, figureText } from '../score-wording.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { inert, print, say } from '../terminal.js';
import { counted, instantText, listed } from '../wording.js';

function addScore(typed: string, earlier: NewRun['scores'] = []): NewRun['scores'] {
  const [, board, value = '', subscore] = /^([^=]+)=([^/]*)(?:\/(-?\d+))?$/.exec(typed) ?? [];
  if (board === undefined)
    throw new InvalidArgumentError(
      'Give BOARD=VALUE or BOARD=VALUE/SUBSCORE, such as lap=61.532 or coins=40/3.',
    );
  return [
    ...earlier,
    { board, value: parseValue(value), subscore: subscore === undefined ? undefined : parseValue(subscore) },
  ];
}

const SEND = new Subcommand('send')
  .description('record one run, on all of its boards or none')
  .addArgument(PLAYER_ARGUMENT)
  .argument('<scores...>', 'BOARD=VALUE, or BOARD=VALUE/SUBSCORE', addScore)
  .option('--name <name>', 'add an unknown ext: player under this name')
  .option('--ref <ref>', 'your own name for the run, so that it counts once')
  .option('--metadata <json>', 'a JSON object that every reader sees', parseJson);

const LIST = new Subcommand('list')
  .description('print runs, newest first')
  .option('--board <board>', 'only those on this board')
  .option('--player <player>', 'only those of this player')
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION)
  .option('--limit <count>', 'only so many, up to 1,000 (default: all)', parseCount);

const SHOW = new Subcommand('show')
  .description("print a player's row on each score board")
  .addArgument(PLAYER_ARGUMENT);

const VOID = new Subcommand('void')
  .description('take a run off its boards')
  .argument('<run>', 'its id, which score list prints')
  .requiredOption('--note <note>', 'why')
  .addOption(PUBLIC_NOTE_OPTION);

async function boardsByLabel(league: LeagueClient): Promise<Map<string, Board>> {
  return new Map((await league.boards()).items.map((board) => [board.board, board]));
}

function lineOf({ id, at, name, scores, voided, metadata }: ListedRun, boards: Map<string, Board>): string {
  const values = scores.map((score) => `${score.board}=${figureText(score, boards.get(score.board))}`);
  const cells = [
    id,
    instantText(at),
    name,
    values.join(' '),
    voided && 'voided',
    metadata && JSON.stringify(metadata),
  ];
  return cells.filter(Boolean).join('  ');
}

function send(flags: FlagsOf<typeof SEND>): Promise<void> {
  const { name, ref, metadata } = flags;
  const [player, scores] = flags.args;
  return reading(flags, async (league) => {
    const boards = await boardsByLabel(league);
    const run = await league.scores.send({
      playerId: await playerIdOf(league, player),
      name,
      ref,
      metadata,
      scores,
    });
    say(run.id);
    const rows = run.boards.map((row) => [
      boardText(row),
      figureText(row, boards.get(row.board)),
      `rank ${row.rank}`,
      row.improved ? 'improved' : '',
    ]);
    for (const line of alignedLines(rows)) say(line);
  });
}

function list(flags: FlagsOf<typeof LIST>): Promise<void> {
  const { board, player, from, to, limit } = flags;
  return reading(flags, async (league) => {
    const boards = await boardsByLabel(league);
    const filter = { board, playerId: player && (await playerIdOf(league, player)), from, to };
    const runs =
      limit === undefined
        ? everyItem((paging) => league.scores.list({ ...filter, ...paging }))
        : (await league.scores.list({ ...filter, limit })).items;
    for await (const run of runs) await print(`${inert(lineOf(run, boards))}\n`);
  });
}

function show(flags: FlagsOf<typeof SHOW>): Promise<void> {
  const [player] = flags.args;
  return reading(flags, async (league) => {
    const boards = await boardsByLabel(league);
    const { items } = await league.scores.of(await playerIdOf(league, player));
    if (items.length === 0) say(`${player} is on no score board.`);
    const rows = items.map((row) => [
      boardText(row),
      figureText(row, boards.get(row.board)),
      `rank ${row.rank}`,
      counted(row.count, 'run'),
    ]);
    for (const line of alignedLines(rows)) say(line);
  });
}

function voidRun(flags: FlagsOf<typeof VOID>): Promise<void> {
  const { note, publicNote } = flags;
  return reading(flags, async (league) => {
    const { scores } = await league.scores.void(flags.args[0], {
      note,
      private: publicNote ? false : undefined,
    });
    say(`The run no longer counts on ${listed(scores.map(boardText))}.`);
  });
}

export const command = new Subcommand('score')
  .description('send, list or void runs')
  .examples(
    'score send ext:u1 lap=61.532 coins=40 --name Alex --ref run-881',
    'score list --board lap --player Alex',
    'score show Alex',
    'score void ID --note "Cut the corner"',
  )
  .withAction(SEND, send)
  .withAction(LIST, list)
  .withAction(SHOW, show)
  .withAction(VOID, voidRun);
