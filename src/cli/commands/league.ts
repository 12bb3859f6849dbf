import { Option } from '@commander-js/extra-typings';
import { type PresetName, PRESETS, presetSettings } from '../../domain/leagues/presets.js';
import { SETTINGS, settingsOf } from '../../domain/leagues/settings.js';
import { repeated } from '../arguments.js';
import { connected, type Connection, findLeague, reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { Keyboard, PlayerLeft } from '../keyboard.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { targetOf } from '../target.js';
import { note, say } from '../terminal.js';

export const command = new Subcommand('league')
  .description('create or delete a league, or show or change its settings')
  .examples(
    'league --league chess --preset club --title "Chess club"',
    'league --set maxBid=20 --set timeZone=Europe/Berlin',
    'league --league chess --delete',
  )
  .addOption(
    new Option('--preset <name>', 'settings to start from').choices(Object.keys(PRESETS) as PresetName[]),
  )
  .option('--title <title>', 'its name for people')
  .option('--set <setting>', 'NAME=VALUE, where the value is JSON or a word; may be repeated', repeated)
  .addOption(
    new Option('--delete', 'delete a closed league for good; asks for its slug').conflicts([
      'preset',
      'title',
      'set',
    ]),
  );

function settingOf(typed: string): [string, unknown] {
  const [, name = '', value = ''] = /^(\w+)=(.*)$/s.exec(typed) ?? [];
  if (!Object.hasOwn(SETTINGS, name))
    throw new UsageError(
      `--set takes NAME=VALUE, where the name is one of ${Object.keys(SETTINGS).join(', ')}.`,
    );
  try {
    return [name, JSON.parse(value)];
  } catch {
    // A word needs no quotes, and the service says what is wrong with anything else.
    return [name, value];
  }
}

async function typedAnswer(question: string): Promise<string | undefined> {
  const keyboard = new Keyboard();
  try {
    return (await keyboard.ask(question)).trim();
  } catch (error) {
    if (error instanceof PlayerLeft) return undefined;
    throw error;
  } finally {
    keyboard.close();
  }
}

async function deleteLeague({ client, league }: Connection): Promise<void> {
  const { slug, closed } = await league.get();
  if (!closed) throw new Error(`The league ${slug} is open. Close it first, with --set closed=true.`);
  note(`This deletes ${slug} with its players and its whole history. Only a backup can bring it back.`);
  if ((await typedAnswer('Type its slug to delete it: ')) !== slug)
    throw new Error(`Nothing was deleted, because ${slug} was not typed.`);
  await client.deleteLeague(slug);
  say(`Deleted the league ${slug}.`);
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  if (flags.delete) return reading(flags, (_, connection) => deleteLeague(connection));
  const { preset, title, set = [] } = flags;
  const given = Object.fromEntries(set.map(settingOf));
  return connected(targetOf(flags), async (connection) => {
    const { client, league } = connection;
    const changes = { ...(preset && presetSettings(preset, (await client.kinds()).items)), ...given, title };
    const isAsked = (preset ?? title ?? set[0]) !== undefined;
    if (isAsked && !(await findLeague(connection))) {
      await client.createLeague({ slug: league.slug, ...changes });
      note(`Created the league ${league.slug}.`);
    } else if (isAsked) await league.configure(changes);
    const shown = await league.get();
    for (const [name, value] of Object.entries({ title: shown.title ?? null, ...settingsOf(shown) }))
      say(`${name}=${JSON.stringify(value)}`);
  });
}
