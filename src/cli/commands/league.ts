import { type PresetName, PRESETS } from '../../rules/presets.js';
import { SETTINGS, settingsOf } from '../../rules/settings.js';
import { connected, findLeague } from '../connection.js';
import { UsageError } from '../failure.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, say } from '../terminal.js';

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

export function run(
  flags: GlobalFlags & { preset?: PresetName; title?: string; set?: string[] },
): Promise<void> {
  const { preset, title, set = [] } = flags;
  const changes = {
    ...(preset && PRESETS[preset].settings),
    ...Object.fromEntries(set.map(settingOf)),
    title,
  };
  return connected(targetOf(flags), async (connection) => {
    const { client, league } = connection;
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
