import type { JSX } from 'preact';
import type { LeagueSettings } from '../../../src/client/index.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { CheckField, Field, NumberField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { SECONDS_IN, TIME_UNITS } from '../ui/words.js';

export function settingsIn(entries: Entries): Omit<LeagueSettings, 'closed'> {
  return {
    public: entries.ticked('public'),
    startingPoints: entries.number('startingPoints'),
    turnSeconds: entries.number('turnLength') * entries.number('turnUnit'),
  };
}

export function SettingsFields({ settings }: { settings: LeagueSettings }): JSX.Element {
  const unit = TIME_UNITS.find((name) => settings.turnSeconds % SECONDS_IN[name] === 0) ?? 'second';
  return (
    <>
      <NumberField
        label="Starting points"
        hint="For each new player."
        name="startingPoints"
        defaultValue={settings.startingPoints}
        min={0}
        max={LIMITS.points}
      />
      <Field label="Time for a turn" hint="Up to 30 days. A player who takes longer loses the game.">
        {(wiring) => (
          <div class="pair">
            <input
              {...wiring}
              name="turnLength"
              type="number"
              min={1}
              required
              defaultValue={settings.turnSeconds / SECONDS_IN[unit]}
            />
            <select name="turnUnit" aria-label="Unit of time">
              {TIME_UNITS.map((name) => (
                <option key={name} value={SECONDS_IN[name]} selected={name === unit}>
                  {name}s
                </option>
              ))}
            </select>
          </div>
        )}
      </Field>
      <CheckField
        label="Public"
        hint="Anyone who can reach this service may see the names, games and history, with no key."
        name="public"
        defaultChecked={settings.public}
      />
    </>
  );
}
