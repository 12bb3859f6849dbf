import type { JSX } from 'preact';
import { LIMITS } from '../../../src/domain/limits.js';
import { CheckField, Field, NumberField } from '../ui/fields.js';
import { SECONDS_IN, TIME_UNITS, type TimeUnit } from '../ui/words.js';
import { BoardSettings, type BoardsOfLeague } from './board-settings.js';
import { MoreSettings } from './more-settings.js';
import type { SettingsDraft } from './use-settings-draft.js';

function StartingPoints({ shown, edit }: SettingsDraft): JSX.Element {
  return (
    <NumberField
      label="Starting points"
      hint="For each new player."
      name="startingPoints"
      value={shown.startingPoints}
      onInput={(startingPoints) => edit({ startingPoints })}
      min={0}
      max={LIMITS.points}
    />
  );
}

/** A ladder has no turns. There, the same time is what an opponent gets to confirm a result. */
function TurnTime({ shown: { turn }, edit, isLadder }: SettingsDraft & { isLadder?: boolean }): JSX.Element {
  return (
    <Field
      label={isLadder ? 'Time to confirm a result' : 'Time for a turn'}
      hint={`Up to 30 days. ${isLadder ? 'A result that nobody confirms in that time is cancelled.' : 'A player who takes longer loses the game.'}`}
    >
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
  );
}

/** What a league has no use for is folded away: points in a ladder, and all about play in a league of scores. */
export function SettingsFields({
  scoresOnly,
  scoreBoards,
  showsPoints,
  ...draft
}: SettingsDraft & BoardsOfLeague & { showsPoints: boolean }): JSX.Element {
  const { shown, edit } = draft;
  const boards = { scoresOnly, scoreBoards };
  return (
    <>
      {showsPoints && <StartingPoints {...draft} />}
      {scoresOnly ? (
        <BoardSettings {...draft} {...boards} />
      ) : (
        <TurnTime {...draft} isLadder={!showsPoints} />
      )}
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
        {!showsPoints && <StartingPoints {...draft} />}
        {scoresOnly ? <TurnTime {...draft} /> : <BoardSettings {...draft} {...boards} />}
      </MoreSettings>
    </>
  );
}
