import { everyItem, type LeagueClient, type Player } from '../../client/index.js';
import { linkLine, LINKS_HEADING } from '../../formats/links-csv.js';
import { parsePath } from '../arguments.js';
import { pageAddress, reading, warnIfLocal } from '../connection.js';
import { appendSecretLines, STANDARD_STREAM } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('links')
  .description("make players' sign-in links, as CSV")
  .examples('links --output links.csv', 'links --group 7B --all')
  .option('--group <group>', 'only for this group')
  .option('--all', 'also for players who have a key already')
  .option('-o, --output <file>', 'add to this file, which only its owner may read', parsePath);

type Flags = FlagsOf<typeof command>;

async function playersToLink(league: LeagueClient, { group, all }: Flags): Promise<Player[]> {
  const linked = new Set<string | undefined>();
  if (!all) for await (const { playerId } of everyItem((paging) => league.keys(paging))) linked.add(playerId);
  const players = [];
  for await (const player of everyItem((paging) => league.players({ ...paging, group })))
    if (!linked.has(player.id)) players.push(player);
  return players;
}

async function newKey(league: LeagueClient, playerId: string): Promise<string> {
  for (;;) {
    const { id, key } = await league.issueKey({ role: 'player', playerId });
    if (key !== undefined) return key;
    // A repeat after a lost answer does not show the key again, so nobody can use that one.
    await league.revokeKey(id);
  }
}

export function run(flags: Flags): Promise<void> {
  return reading(flags, async (league, connection) => {
    const players = await playersToLink(league, flags);
    if (players.length === 0)
      throw new Error('No link was made: there is no player without one. --all makes one more for each.');
    const { output = STANDARD_STREAM } = flags;
    const address = pageAddress(flags, connection);
    // The file is opened first, so that no key is made for a place that cannot be written.
    await appendSecretLines(output, LINKS_HEADING, async (write) => {
      for (const [index, { id, name, group, externalId }] of players.entries()) {
        const url = `${address}/#key=${await newKey(league, id)}`;
        await write(linkLine({ holder: name, url, group, externalId }));
        if (output !== STANDARD_STREAM) showProgress(`Making links… ${index + 1}`);
      }
    });
    note(`Made ${counted(players.length, 'link')} to ${address}. They cannot be shown again.`);
    warnIfLocal(address);
  });
}
