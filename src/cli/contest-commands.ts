import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { PRESETS } from '../rules/presets.js';
import { add } from './add-command.js';
import { outputOption, parseBid, parseCount } from './arguments.js';

const repeated = (typed: string, earlier: string[] = []): string[] => [...earlier, typed];

function parseJson(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"throws": 21}'.`);
  }
}

function parseScore(typed: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 0.');
}

const termsOption = (): Option => new Option('--terms <json>', "the game's own options").argParser(parseJson);

export function addContests(program: Command): void {
  add(
    program,
    'league',
    () => import('./commands/league.js'),
    'create a league, or show or change its settings',
    'league --league chess --preset club --title "Chess club"',
    'league --set maxBid=20 --set timeZone=Europe/Berlin',
  )
    .addOption(new Option('--preset <name>', 'settings to start from').choices(Object.keys(PRESETS)))
    .option('--title <title>', 'its name for people')
    .option('--set <setting>', 'NAME=VALUE, where the value is JSON or a word; may be repeated', repeated);

  add(
    program,
    'key',
    () => import('./commands/key.js'),
    'issue a key, and print it',
    'key scorer --label Arcade',
  )
    .addArgument(new Argument('<role>', 'what it may do').choices(['organiser', 'auditor', 'scorer']))
    .option('--label <label>', 'whose it is');

  add(
    program,
    'award',
    () => import('./commands/award.js'),
    'give a player points, or a high score, once',
    'award Ada --ref quiz-3 --points 20',
    'award Ada --ref run-88 --best 9100',
    'award Ada --top-up',
  )
    .argument('<player>', 'a name or an id')
    .option('--ref <ref>', 'your own name for the award')
    .option('--points <points>', 'points to add', parseScore)
    .option('--best <score>', 'a score to raise their points to', parseScore)
    .option('--note <note>', 'why; every reader sees it')
    .option('--top-up', "take the league's daily top-up instead");

  add(
    program,
    'result',
    () => import('./commands/result.js'),
    'enter the result of a game played elsewhere',
    'result chess Ada Bo',
    'result doubles Ada+Bo Cy+Dee --score 21 --score 17',
    'result chess Ada Bo --tie',
    'result --confirm ID',
  )
    .argument('[kind]', "one of the league's outsideGames")
    .argument('[sides...]', 'best first; + joins the names of a team')
    .option('--tie', 'all sides share the first place')
    .option('--score <score>', "each side's, in order; may be repeated", repeated)
    .option('--note <note>', 'every reader sees it')
    .option('--tournament <label>', 'the tournament whose game it is')
    .option('--forfeited <player>', 'in a tournament: who did not come; may be repeated', repeated)
    .option('--confirm <game>', 'confirm a reported result')
    .option('--reject <game>', 'reject a reported result');

  add(
    program,
    'season',
    () => import('./commands/season.js'),
    'list the seasons, or set when this one ends',
    'season',
    'season week --ends-at 2027-01-08T16:00+01:00 --then reset --repeat weekly',
    'season week-2 --call-off',
  )
    .argument('[label]', "the season's label")
    .option('--ends-at <instant>', 'when it ends')
    .addOption(
      new Option('--then <what>', 'what follows its snapshot')
        .choices(['continue', 'reset', 'close'])
        .default('continue'),
    )
    .addOption(new Option('--repeat <period>', 'end again and again').choices(['weekly', 'monthly']))
    .option('--call-off', 'call the coming one off');

  add(
    program,
    'tournament',
    () => import('./commands/tournament.js'),
    'create, start or print a tournament',
    'tournament create cup --kind word-zap --format swiss --everybody',
    'tournament start cup --wait',
    'tournament show cup',
    'tournament export cup --as gradebook.csv',
  )
    .addArgument(
      new Argument('<action>').choices([
        'list',
        'create',
        'enter',
        'withdraw',
        'start',
        'show',
        'export',
        'cancel',
      ]),
    )
    .argument('[label]', "the tournament's label")
    .option('--kind <kind>', 'create: the game')
    .addOption(
      new Option('--format <format>', 'create: who meets whom')
        .choices(['round-robin', 'swiss', 'knockout'])
        .default('swiss'),
    )
    .option(
      '--player <player>',
      'create, enter, withdraw: a name or an id, in seeding order; may be repeated',
      repeated,
    )
    .option('--everybody', 'create: enter every player, seeded by points')
    .option('--rounds <count>', 'create: for a Swiss', parseCount)
    .option('--games-per-pairing <count>', 'create (default: 1)', parseCount)
    .option('--turn-seconds <seconds>', "create (default: the league's)", parseCount)
    .option('--starts-at <instant>', 'create: when it starts by itself')
    .addOption(termsOption())
    .option('--wait', 'start, show: wait for its end')
    .addOption(
      new Option('--as <format>', 'export')
        .choices(['table', 'csv', 'json', 'gradebook.csv', 'gradebook.xlsx'])
        .default('csv'),
    )
    .addOption(outputOption());

  add(
    program,
    'bot',
    () => import('./commands/bot.js'),
    'play the built-in games as an ordinary player',
    'bot --url URL --code CODE --name Robo --kind word-zap',
    'bot --url URL --key KEY --strength 3',
  )
    .option('--code <code>', 'join by this code, and print the key')
    .option('--name <name>', 'the name to join with')
    .option('--kind <kind>', 'keep a game of this kind open; without it, only take turns, as in a tournament')
    .addOption(new Option('--strength <level>', 'how well it plays').choices(['1', '2', '3']).default('2'))
    .option('--bid <points>', 'its stake (default: 1 against the computer, else 0)', parseBid)
    .addOption(termsOption())
    .option('--count <games>', 'stop after so many games of --kind', parseCount);
}
