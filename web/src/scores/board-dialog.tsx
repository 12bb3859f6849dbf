import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/domain/limits.js';
import { goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { TitleFields } from '../leagues/title-fields.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, NumberField, SelectField, TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { toast } from '../ui/toasts.js';
import { KEEPS, ORDERS, PERIODS, type ScoreBoard } from './score-words.js';

type Rules = Partial<Pick<ScoreBoard, 'order' | 'keep' | 'period' | 'show'>>;

/** The first option of each is the service's default, and is not sent unless it is chosen. */
const RULES: { name: keyof Rules; label: string; options: Record<string, string> }[] = [
  { name: 'order', label: 'Order', options: ORDERS },
  { name: 'keep', label: 'A player is ranked by', options: KEEPS },
  {
    name: 'period',
    label: 'Starts afresh',
    options: {
      '': 'Never',
      ...Object.fromEntries(Object.entries(PERIODS).map(([period, { every }]) => [period, every])),
    },
  },
  { name: 'show', label: 'Values are', options: { number: 'Numbers', time: 'Times, sent in seconds' } },
];

function BoundFields({ min, max }: Partial<Pick<ScoreBoard, 'min' | 'max'>>): JSX.Element {
  const bound = { hint: 'Empty for no limit.', optional: true, step: 'any' } as const;
  return (
    <div class="period">
      <NumberField {...bound} label="Least value" name="min" defaultValue={min ?? undefined} />
      <NumberField {...bound} label="Greatest value" name="max" defaultValue={max ?? undefined} />
    </div>
  );
}

const numberIn = (entries: Entries, name: string): number | undefined =>
  entries.text(name) === '' ? undefined : entries.number(name);

export function NewBoardDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { api, league, link } = useLeague();
  const [rules, setRules] = useState<Rules>({});

  async function create(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const made = await api.scores.createBoard({
      ...rules,
      board: entries.text('board'),
      title: entries.text('title').trim() || undefined,
      decimals: numberIn(entries, 'decimals'),
      min: numberIn(entries, 'min'),
      max: numberIn(entries, 'max'),
    });
    toast(`${made.title ?? made.board} was made.`);
    goOn(link('organise/boards'));
  }

  return (
    <FormDialog title="New score board" confirm="Make the board" onSubmit={create} onClose={onClose}>
      <TitleFields example="Level 1" name="board" label="Label" />
      <div class="period">
        {RULES.map(({ name, label, options }) => (
          <SelectField
            key={name}
            label={label}
            hint={name === 'period' && rules.period ? `At midnight, ${league.timeZone}.` : undefined}
            value={rules[name] ?? Object.keys(options)[0] ?? ''}
            options={Object.entries(options)}
            onChange={(chosen) => setRules({ ...rules, [name]: chosen || undefined })}
          />
        ))}
      </div>
      <NumberField
        label="Decimals"
        hint="Empty for whole numbers. A value with more is refused."
        name="decimals"
        min={0}
        max={LIMITS.scoreDecimals}
        optional
      />
      <BoundFields />
      <p class="muted">Only the title and the least and greatest value can be changed later.</p>
    </FormDialog>
  );
}

export function ChangeBoardDialog({
  board,
  onClose,
}: {
  board: ScoreBoard;
  onClose: () => void;
}): JSX.Element {
  const { api } = useLeague();

  /** Only what was edited here is sent, so that saving undoes nobody else's change. */
  async function save(entries: Entries): Promise<void> {
    const typed = {
      title: entries.text('title').trim() || null,
      min: numberIn(entries, 'min') ?? null,
      max: numberIn(entries, 'max') ?? null,
      closed: entries.ticked('closed'),
    };
    const edits = Object.entries(typed).filter(
      ([name, value]) => value !== (board[name as keyof typeof typed] ?? null),
    );
    if (edits.length > 0) await api.scores.changeBoard(board.board, Object.fromEntries(edits));
    toast('Saved.');
  }

  return (
    <FormDialog title={`Change ${board.title}`} confirm="Save" onSubmit={save} onClose={onClose}>
      <TextField label="Title" name="title" defaultValue={board.title} optional />
      <BoundFields {...board} />
      <CheckField
        label="Closed"
        hint="It takes no more runs, and stays on show."
        name="closed"
        defaultChecked={board.closed}
      />
    </FormDialog>
  );
}
