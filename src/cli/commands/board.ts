import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type {
  Board,
  BoardPlace,
  LeagueClient,
  ScoreBoardQuery,
  ScoreBoardTerms,
} from '../../client/index.js';
import { AT_OPTION, parseCount, parseValue, repeated } from '../arguments.js';
import { alignedLines } from '../columns.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { playerIdOf } from '../find-player.js';
import { boardText, figureText } from '../score-wording.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';

function parseDecimals(typed: string): number {
  if (/^\d$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 0 to 6.');
}

const TITLE_OPTION = new Option('--title <title>', 'its name for people');

const LIST = new Subcommand('list').description('list the boards of every type');

const CREATE = new Subcommand('create')
  .description('make a score board')
  .argument('<board>', 'its label')
  .addOption(TITLE_OPTION)
  .addOption(
    new Option('--order <order>', 'which values rank first (default: high)').choices(['high', 'low']),
  )
  .addOption(
    new Option('--keep <what>', "what counts of a player's runs (default: best)").choices([
      'best',
      'latest',
      'sum',
    ]),
  )
  .addOption(
    new Option('--period <period>', 'how often it starts afresh').choices(['daily', 'weekly', 'monthly']),
  )
  .option('--decimals <count>', 'how many a value may have (default: 0)', parseDecimals)
  .addOption(new Option('--show <how>', 'time shows 61.532 as 1:01.532').choices(['number', 'time']))
  .option('--min <value>', 'refuse a value below this', parseValue)
  .option('--max <value>', 'refuse a value above this', parseValue);

const CHANGE = new Subcommand('change')
  .description("change a score board's title or bounds, or close it")
  .argument('<board>', 'its label')
  .addOption(TITLE_OPTION)
  .option('--min <value>', 'refuse a value below this', parseValue)
  .option('--no-min', 'take the lower bound away')
  .option('--max <value>', 'refuse a value above this', parseValue)
  .option('--no-max', 'take the upper bound away')
  .option('--closed', 'refuse further runs')
  .option('--no-closed', 'take runs again');

const SHOW = new Subcommand('show')
  .description('print the top of any board, or the rows around a player')
  .argument('<board>', "points, a kind of game, or a score board's label")
  .option('--period <period>', 'such as 2027-01-08, 2027-W01, 2027-01 or previous')
  .addOption(AT_OPTION)
  .option('--around <player>', 'the rows around this player')
  .option('--player <player>', "only these players, as a friends' board; may be repeated", repeated)
  .option('--group <group>', 'that group alone')
  .option('--limit <count>', 'how many rows (default: 50)', parseCount);

function termsText({
  order,
  keep,
  period,
  decimals,
  show,
  min,
  max,
  closed,
}: Board | ScoreBoardTerms): string {
  return Object.entries({ order, keep, period, decimals, show, min, max, closed })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? name : `${name}=${String(value)}`))
    .join(' ');
}

function sayTerms(terms: ScoreBoardTerms): void {
  say(`${terms.board}${terms.title === undefined ? '' : ` (${terms.title})`}: ${termsText(terms)}`);
}

function list(flags: FlagsOf<typeof LIST>): Promise<void> {
  return reading(flags, async (league) => {
    const { items } = await league.boards();
    const rows = items.map((each) => [
      each.board,
      each.type,
      each.title,
      counted(each.players, 'player'),
      termsText(each),
    ]);
    for (const line of alignedLines(rows)) say(line);
  });
}

function create(flags: FlagsOf<typeof CREATE>): Promise<void> {
  const { title, order, keep, period, decimals, show, min, max } = flags;
  const board = { board: flags.args[0], title, order, keep, period, decimals, show, min, max };
  return reading(flags, async (league) => sayTerms(await league.scores.createBoard(board)));
}

function change(flags: FlagsOf<typeof CHANGE>): Promise<void> {
  const { title, min, max, closed } = flags;
  if ((title ?? min ?? max ?? closed) === undefined)
    throw new UsageError('Say what to change, with --title, --min, --max or --closed.');
  const changes = { title, min: min === false ? null : min, max: max === false ? null : max, closed };
  return reading(flags, async (league) => sayTerms(await league.scores.changeBoard(flags.args[0], changes)));
}

interface ShownRow {
  name: string;
  rank: number;
  overallRank?: number;
  figure: string;
}

/** The rows of a board of any type, each with the figure that it is ranked by. */
async function pageOf(
  league: LeagueClient,
  label: string,
  query: ScoreBoardQuery,
): Promise<BoardPlace & { items: ShownRow[] }> {
  const board = (await league.boards()).items.find((each) => each.board === label);
  if (board?.type === 'points') {
    const page = await league.leaderboard(query);
    return { ...page, items: page.items.map((row) => ({ ...row, figure: String(row.points) })) };
  }
  if (board?.type === 'score') {
    const page = await league.scores.board(label, query);
    return { ...page, items: page.items.map((row) => ({ ...row, figure: figureText(row, board) })) };
  }
  const page = await league.ratingBoard(label, query);
  return { ...page, items: page.items.map((row) => ({ ...row, figure: String(row.rating) })) };
}

function show(flags: FlagsOf<typeof SHOW>): Promise<void> {
  const { period, at, group, limit } = flags;
  const [board] = flags.args;
  return reading(flags, async (league) => {
    const around = flags.around && (await playerIdOf(league, flags.around));
    const players = flags.player && (await Promise.all(flags.player.map((each) => playerIdOf(league, each))));
    const page = await pageOf(league, board, { period, at, group, limit, around, players });
    say(`${boardText({ board, period: page.period })} has ${counted(page.total, 'player')}.`);
    const rows = page.items.map(({ rank, name, figure, overallRank }) => [
      `${rank}.`,
      name,
      figure,
      overallRank === undefined ? '' : `(${overallRank} overall)`,
    ]);
    for (const line of alignedLines(rows)) say(line);
  });
}

export const command = new Subcommand('board')
  .description('make, change, list or print score boards')
  .examples(
    'board create lap --order low --decimals 3 --show time --min 20',
    'board create coins --keep sum --period weekly',
    'board change lap --closed',
    'board show coins --period previous --limit 10',
  )
  .withAction(LIST, list)
  .withAction(CREATE, create)
  .withAction(CHANGE, change)
  .withAction(SHOW, show);
