import { Plus, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { LIMITS } from '../../../src/domain/limits.js';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { CheckField, Field, NumberField } from '../ui/fields.js';
import { type SettingsDraft, withNewGame } from './use-settings-draft.js';

const LIMIT_FIELDS = {
  maxBid: { label: 'Largest bid', hint: 'Empty for no limit.', max: LIMITS.bid },
  gamesPerDay: {
    label: 'Games a day',
    hint: 'How many a player may begin in any 24 hours. Empty for no limit.',
    max: LIMITS.gamesPerDay,
  },
  topUp: {
    label: 'Daily top-up',
    hint: 'Once a day, a player below this may go back up to it. Empty for none.',
    max: LIMITS.points,
  },
};

function OutsideGames({ shown, edit }: SettingsDraft): JSX.Element {
  const { outsideGames, homeBoard, newGame } = shown;
  const add = (): void => edit({ outsideGames: withNewGame(shown), newGame: '' });
  return (
    <>
      <Field label="Games played elsewhere" hint="Such as chess. Their results are entered, and rated.">
        {(wiring) => (
          <div class="result-side">
            <span class="grow">
              <input
                {...wiring}
                class="whole"
                type="text"
                maxLength={60}
                value={newGame}
                onInput={(event) => edit({ newGame: event.currentTarget.value })}
              />
            </span>
            <Button icon={Plus} label="Add this game" disabled={!newGame.trim()} onClick={add} />
          </div>
        )}
      </Field>
      <div class="actions">
        {outsideGames.map(({ kind, title }) => (
          <Button
            key={kind}
            label={`${title}: take off`}
            onClick={() =>
              edit({
                outsideGames: outsideGames.filter((game) => game.kind !== kind),
                homeBoard: homeBoard === kind ? POINTS_BOARD : homeBoard,
              })
            }
          >
            <bdi>{title}</bdi> <X />
          </Button>
        ))}
      </div>
    </>
  );
}

/** What a club or a contest may want. It stays folded away for a league that does not. */
export function MoreSettings({
  summary,
  children,
  ...draft
}: SettingsDraft & { summary: string; children: ComponentChildren }): JSX.Element {
  const { kinds } = useLeague();
  const { shown, edit } = draft;
  const games = shown.games ?? kinds.map(({ kind }) => kind);

  function offer(kind: string, ticked: boolean): void {
    const chosen = kinds
      .map((game) => game.kind)
      .filter((other) => (other === kind ? ticked : games.includes(other)));
    edit({ games: chosen.length === kinds.length ? null : chosen });
  }

  return (
    <details class="more">
      <summary>{summary}</summary>
      <div class="form">
        <div role="group" aria-label="Games to play here">
          {kinds.map(({ kind, title }) => (
            <CheckField
              key={kind}
              label={title}
              name={`offer-${kind}`}
              checked={games.includes(kind)}
              onChange={(ticked) => offer(kind, ticked)}
            />
          ))}
        </div>
        <OutsideGames {...draft} />
        {(Object.keys(LIMIT_FIELDS) as (keyof typeof LIMIT_FIELDS)[]).map((name) => (
          <NumberField
            key={name}
            {...LIMIT_FIELDS[name]}
            name={name}
            min={1}
            optional
            value={String(shown[name] ?? '')}
            onInput={(typed) => edit({ [name]: typed === '' ? null : Number(typed) })}
          />
        ))}
        {children}
      </div>
    </details>
  );
}
