import type { JSX } from 'preact';
import { LIMITS } from '../../../src/domain/limits.js';
import { CheckField, Field, NumberField } from '../ui/fields.js';
import { SECONDS_IN, TIME_UNITS, type TimeUnit } from '../ui/words.js';
import { BoardSettings, type BoardsOfLeague } from './board-settings.js';
import { MoreSettings } from './more-settings.js';
import type { SettingsDraft } from './use-settings-draft.js';

function PlayFields({ shown, edit }: SettingsDraft): JSX.Element {
  const { turn } = shown;
  return (
    <>
      <NumberField
        label="Starting points"
        hint="For each new player."
        name="startingPoints"
        value={shown.startingPoints}
        onInput={(startingPoints) => edit({ startingPoints })}
        min={0}
        max={LIMITS.points}
      />
      <Field label="Time for a turn" hint="Up to 30 days. A player who takes longer loses the game.">
        {(wiring) => (
          <div class="pair">
            <input
              {...wiring}
              name="turnSeconds"
              type="number"
              min={1}
              max={LIMITS.turnSeconds / SECONDS_IN[turn.unit]}
              required
              value={turn.length}
              onInput={({ currentTarget }) => edit({ turn: { ...turn, length: currentTarget.value } })}
            />
            <select
              aria-label="Unit of time"
              value={turn.unit}
              onChange={({ currentTarget }) =>
                edit({ turn: { ...turn, unit: currentTarget.value as TimeUnit } })
              }
            >
              {TIME_UNITS.map((name) => (
                <option key={name} value={name}>
                  {name}s
                </option>
              ))}
            </select>
          </div>
        )}
      </Field>
    </>
  );
}

/** A league that keeps only scores has all about play folded away. */
export function SettingsFields({
  scoresOnly,
  scoreBoards,
  ...draft
}: SettingsDraft & BoardsOfLeague): JSX.Element {
  const { shown, edit } = draft;
  const boards = { scoresOnly, scoreBoards };
  return (
    <>
      {scoresOnly ? <BoardSettings {...draft} {...boards} /> : <PlayFields {...draft} />}
      <CheckField
        label="Public"
        hint="Anyone who can reach this service may see the names, boards and history, with no key."
        name="public"
        checked={shown.public}
        onChange={(ticked) => edit({ public: ticked })}
      />
      <CheckField
        label="Players may rename themselves"
        name="selfRename"
        checked={shown.selfRename}
        onChange={(selfRename) => edit({ selfRename })}
      />
      <MoreSettings {...draft} summary={scoresOnly ? 'More settings' : 'Games, limits and boards'}>
        {scoresOnly ? <PlayFields {...draft} /> : <BoardSettings {...draft} {...boards} />}
      </MoreSettings>
    </>
  );
}
