import { everyItem } from '../../client/index.js';
import { linksCsv } from '../../formats/links-csv.js';
import { pageAddress, reading } from '../connection.js';
import { STANDARD_STREAM, type Write, writeOutput } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';
import { counted } from '../wording.js';

const OWNER_ONLY = 0o600;

export function run(flags: GlobalFlags & { group?: string; all?: boolean; output?: string }): Promise<void> {
  const { group, output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league, connection) => {
    const linked = new Set<string | undefined>();
    if (!flags.all)
      for await (const { playerId } of everyItem((paging) => league.keys(paging))) linked.add(playerId);
    const address = pageAddress(flags, connection);
    const links: { holder: string; url: string }[] = [];
    // The file is opened first, so that no key is made for a place that cannot be written.
    const produce = async (write: Write): Promise<void> => {
      for await (const { id: playerId, name } of everyItem((paging) =>
        league.players({ ...paging, group }),
      )) {
        if (linked.has(playerId)) continue;
        let issued = await league.issueKey({ role: 'player', playerId });
        // A repeat after a lost answer does not show the key again, so nobody can use that one.
        while (issued.key === undefined)
          issued = await league
            .revokeKey(issued.id)
            .then(() => league.issueKey({ role: 'player', playerId }));
        links.push({ holder: name, url: `${address}/#key=${issued.key}` });
        showProgress(`Making links… ${links.length}`);
      }
      if (links.length === 0)
        throw new Error('No link was made: there is no player without one. --all makes one more for each.');
      await write(linksCsv(links));
    };
    await writeOutput(output, produce, OWNER_ONLY);
    note(`Made ${counted(links.length, 'link')} to ${address}. They cannot be shown again.`);
  });
}
