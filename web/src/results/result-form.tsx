import { Plus, UserRoundPlus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/domain/limits.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { type Named, PlayerPicker } from '../ui/player-picker.js';
import { toast } from '../ui/toasts.js';
import { useQuestion } from '../ui/use-question.js';
import { submitResult } from './submit-result.js';

interface ResultProps {
  kind: string;
  /** The players with which each side starts. */
  given: Named[][];
  tournament?: string;
  /** Runs once the form has no more questions. */
  beforeEntering?: () => Promise<void>;
  onDone: () => void;
}

const FORFEIT = 'forfeit ';
const NEITHER = 'neither';

/** Sides, and who won. Of more than two, each is given its place. */
export function ResultForm({ kind, given, tournament, beforeEntering, onDone }: ResultProps): JSX.Element {
  const open = useLeague();
  const [question, ask] = useQuestion();
  const [sides, setSides] = useState(given);
  const [picking, setPicking] = useState<number>();
  const [outcome, setOutcome] = useState('');
  const nameOf = (index: number): string =>
    listed(sides[index]?.map(({ name }) => name) ?? []) || `Side ${index + 1}`;
  const mayForfeit = tournament !== undefined && open.me?.role !== 'player';
  const outcomes = [
    ...sides.map((_, index) => [String(index), `${nameOf(index)} won`]),
    ['tie', 'A tie'],
    ...(mayForfeit
      ? [
          ...sides.map((_, index) => [FORFEIT + String(index), `${nameOf(index)} did not come`]),
          [NEITHER, 'Neither came'],
        ]
      : []),
  ];

  async function enter(entries: Entries): Promise<void> {
    if (sides.some(({ length }) => length === 0)) throw new Error('Choose a player for each side.');
    if (sides.length === 2 && !outcome) throw new Error('Say who won.');
    const absent = sides
      .filter(
        (_, index) =>
          entries.ticked(`absent${index}`) || [NEITHER, FORFEIT + String(index)].includes(outcome),
      )
      .flat();
    const placeOf = (index: number): number =>
      sides.length > 2
        ? entries.number(`place${index}`)
        : [String(index), 'tie', NEITHER, FORFEIT + String(1 - index)].includes(outcome)
          ? 1
          : 2;
    const result = {
      kind,
      tournament,
      sides: sides.map((side, index) => ({
        playerIds: side.map(({ id }) => id),
        place: placeOf(index),
        score: entries.text(`score${index}`).trim() || undefined,
      })),
      forfeited: absent.length > 0 ? absent.map(({ id }) => id) : undefined,
    };
    const game = await submitResult(open, result, ask, beforeEntering);
    if (!game) return;
    toast(
      game.status === 'reported'
        ? 'Reported. It counts once the other side has confirmed it.'
        : 'The result was entered.',
    );
    onDone();
  }

  function pick({ id, name }: Named): void {
    setSides(
      sides.map((side, index) => [
        ...side.filter((player) => player.id !== id),
        ...(index === picking ? [{ id, name }] : []),
      ]),
    );
    setPicking(undefined);
  }

  return (
    <>
      <Form
        onSubmit={enter}
        footer={({ busy }) => (
          <Button submit look="primary" busy={busy}>
            Enter the result
          </Button>
        )}
      >
        {sides.length > 2 && (
          <p class="muted">Give each a place, from 1 for the winner. Those who tie share one.</p>
        )}
        {sides.map((side, index) => (
          <div key={index} class="result-side" role="group" aria-label={`Side ${index + 1}`}>
            <div class="actions grow">
              {side.map(({ id, name }) =>
                tournament ? (
                  <bdi key={id} class="name">
                    {name}
                  </bdi>
                ) : (
                  <Button
                    key={id}
                    label={`${name}: take off`}
                    onClick={() => setSides(sides.map((each) => each.filter((player) => player.id !== id)))}
                  >
                    <bdi class="clip">{name}</bdi> <X />
                  </Button>
                ),
              )}
              {!tournament &&
                (side.length > 0 ? (
                  <Button
                    look="quiet"
                    icon={UserRoundPlus}
                    label="Add a partner"
                    onClick={() => setPicking(index)}
                  />
                ) : (
                  <Button icon={UserRoundPlus} onClick={() => setPicking(index)}>
                    Choose a player
                  </Button>
                ))}
            </div>
            {sides.length > 2 && (
              <input
                type="number"
                name={`place${index}`}
                aria-label="Place"
                defaultValue={index + 1}
                min={1}
                max={sides.length}
                required
              />
            )}
            <input
              type="text"
              name={`score${index}`}
              aria-label="Score"
              placeholder="Score"
              data-seldom
              maxLength={LIMITS.scoreCharacters}
              autocomplete="off"
            />
          </div>
        ))}
        {mayForfeit &&
          sides.length > 2 &&
          sides.map((_, index) => (
            <CheckField key={index} label={`${nameOf(index)} did not come`} name={`absent${index}`} />
          ))}
        <div class="actions">
          {sides.length === 2 &&
            outcomes.map(([value = '', text]) => (
              <button
                key={value}
                type="button"
                class="chip"
                aria-pressed={value === outcome}
                onClick={() => setOutcome(value)}
              >
                {text}
              </button>
            ))}
          {!tournament && (
            <Button look="quiet" icon={Plus} onClick={() => setSides([...sides, []])}>
              Another side
            </Button>
          )}
          {!tournament && sides.length > 2 && (
            <Button look="quiet" icon={X} onClick={() => setSides(sides.slice(0, -1))}>
              One side less
            </Button>
          )}
        </div>
      </Form>
      {question}
      {picking !== undefined && (
        <Dialog title="Who played?" onClose={() => setPicking(undefined)}>
          <PlayerPicker onPick={pick} />
        </Dialog>
      )}
    </>
  );
}
