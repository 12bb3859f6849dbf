import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { EventType, LeagueClient } from '../../client/index.js';
import { repeated } from '../arguments.js';
import { alignedLines } from '../columns.js';
import { reading } from '../connection.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';

function parsePosition(typed: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a position: a whole number, or 0 for the whole history.');
}

const AFTER_OPTION = new Option('--after <position>', 'send the events after this one').argParser(
  parsePosition,
);

const LIST = new Subcommand('list').description('list them, and how far each has been delivered');

const ADD = new Subcommand('add')
  .description('add one, and print its secret')
  .argument('<url>', 'where events are sent')
  .option('--type <type>', 'only events of this type; may be repeated', repeated)
  .addOption(AFTER_OPTION)
  .option('--external-ids', "send the players' external ids too");

const RETRY = new Subcommand('retry')
  .description('have one go on at once')
  .argument('<id>', 'as the list gives it')
  .addOption(AFTER_OPTION);

const REMOVE = new Subcommand('remove').description('remove one').argument('<id>', 'as the list gives it');

function list(flags: FlagsOf<typeof LIST>): Promise<void> {
  return reading(flags, async (league) => {
    const { items } = await league.webhooks.list();
    if (items.length === 0) note('This league has no webhooks.');
    const rows = items.map(({ id, status, position, url, types, lastError = '' }) => [
      id,
      status,
      `up to ${position}`,
      url,
      types?.join(',') ?? 'all events',
      lastError,
    ]);
    for (const line of alignedLines(rows)) say(line);
  });
}

function add(flags: FlagsOf<typeof ADD>): Promise<void> {
  const { after, externalIds } = flags;
  const types = flags.type?.flatMap((types) => types.split(',')) as EventType[] | undefined;
  return reading(flags, async (league) => {
    const { id, secret } = await league.webhooks.add({ url: flags.args[0], types, after, externalIds });
    if (secret === undefined) {
      await league.webhooks.remove(id);
      throw new Error('The answer with the secret was lost. Run this again.');
    }
    say(secret);
    note(`Added the webhook ${id}. Its secret is shown only this once.`);
  });
}

/** The history shows only the beginning of an id. */
async function wholeId(league: LeagueClient, typed: string): Promise<string> {
  const { items } = await league.webhooks.list();
  return items.find(({ id }) => id.startsWith(`${typed}-`))?.id ?? typed;
}

function retry(flags: FlagsOf<typeof RETRY>): Promise<void> {
  return reading(flags, async (league) => {
    await league.webhooks.retry(await wholeId(league, flags.args[0]), { after: flags.after });
    say('It is tried again now. "playledger webhook list" shows how that goes.');
  });
}

function remove(flags: FlagsOf<typeof REMOVE>): Promise<void> {
  return reading(flags, async (league) => {
    await league.webhooks.remove(await wholeId(league, flags.args[0]));
    say('The webhook was removed.');
  });
}

export const command = new Subcommand('webhook')
  .description('have events sent to another program')
  .examples(
    'webhook add https://example.org/playledger --type SeasonEnded --type SnapshotTaken',
    'webhook list',
    'webhook retry 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60 --after 0',
  )
  .withAction(LIST, list)
  .withAction(ADD, add)
  .withAction(RETRY, retry)
  .withAction(REMOVE, remove);
