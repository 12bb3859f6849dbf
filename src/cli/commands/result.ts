import type { Game, LeagueClient } from '../../client/index.js';
import { PUBLIC_NOTE_OPTION, repeated } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { findPlayer, playerIdsFor } from '../find-player.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';

export const command = new Subcommand('result')
  .description('enter the result of a game played elsewhere')
  .examples(
    'result chess Ada Bo',
    'result doubles Ada+Bo Cy+Dee --score 21 --score 17',
    'result chess Ada Bo --tie',
    'result --confirm ID',
  )
  .argument('[kind]', "one of the league's outsideGames")
  .argument('[sides...]', 'best first; + joins the names of a team')
  .option('--tie', 'all sides share the first place')
  .option('--score <score>', "each side's, in order; may be repeated", repeated)
  .option('--note <note>', "for organisers, auditors and the game's players")
  .addOption(PUBLIC_NOTE_OPTION)
  .option('--tournament <label>', 'the tournament whose game it is')
  .option('--forfeited <player>', 'in a tournament: who did not come; may be repeated', repeated)
  .option('--confirm <game>', 'confirm a reported result')
  .option('--reject <game>', 'reject a reported result')
  .option('--void <game>', 'void a finished game, with a --note that says why');

type Flags = FlagsOf<typeof command>;

async function enter(
  league: LeagueClient,
  { args: [kind, teams], tie, score, note, publicNote, tournament, forfeited }: Flags,
): Promise<Game> {
  if (kind === undefined || teams.length < 2)
    throw new UsageError('Give the kind of game, and at least two sides, best first.');
  const sides = [];
  for (const [index, team] of teams.entries()) {
    // A name or an external id may hold a + of its own.
    const names = team.includes('+') && !(await findPlayer(league, team)) ? team.split('+') : [team];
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
    private: publicNote ? false : undefined,
    tournament,
    forfeited: forfeited && (await playerIdsFor(league, forfeited)),
  });
}

function carryOut(league: LeagueClient, flags: Flags): Promise<Game> {
  const { confirm, reject, note = '', publicNote } = flags;
  if (confirm) return league.confirmResult(confirm);
  if (reject) return league.rejectResult(reject);
  if (flags.void) return league.voidGame(flags.void, { note, private: publicNote ? false : undefined });
  return enter(league, flags);
}

export function run(flags: Flags): Promise<void> {
  if (flags.void && flags.note === undefined) throw new UsageError('Say why it is voided, with --note.');
  return reading(flags, async (league) => {
    const game = await carryOut(league, flags);
    say(
      `The game ${game.id} is ${game.status}${game.status === 'reported' ? ', and waits to be confirmed' : ''}.`,
    );
  });
}
