import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { MOST_SEATS_AT_A_TABLE } from '../../../src/domain/tournaments/shapes.js';
import { goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, Field, NumberField, SelectField, SlugField, TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { HoldField } from './settings-dialogs.js';
import { FORMAT_NAMES } from './use-tournament.js';

const HINTS: Record<Tournament['format'], string> = {
  'round-robin': 'Everybody meets everybody. For up to 64 players.',
  swiss: 'Like scores meet, over a few rounds, and nobody is out.',
  knockout: 'Whoever loses is out.',
};

const SCORING_NAMES: Record<Tournament['scoring'], string> = {
  results: 'Wins, ties and losses',
  scores: 'The sum of the games’ scores',
};

export function NewTournamentDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { api, league, kinds, offered, link } = useLeague();
  const run = [...new Set([...offered, ...kinds])].filter(
    ({ seats }) => seats.min <= MOST_SEATS_AT_A_TABLE && seats.max >= 2,
  );
  const games = [...league.outsideGames, ...run];
  const [kind, setKind] = useState(games[0]?.kind ?? '');
  const [chosenFormat, setFormat] = useState<Tournament['format']>('swiss');
  const [scoring, setScoring] = useState<Tournament['scoring']>('results');
  const isOutside = league.outsideGames.some((game) => game.kind === kind);
  const { min = 2, max = Infinity } = run.find((game) => game.kind === kind)?.seats ?? {};
  const [fewest, most] = [Math.max(min, 2), Math.min(max, MOST_SEATS_AT_A_TABLE)];
  const format = fewest > 2 ? 'swiss' : chosenFormat;

  async function create(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const playerIds = entries.ticked('everybody') ? await api.tournaments.seeding(kind) : [];
    const startsAt = entries.text('startsAt');
    const { label } = await api.tournaments.create({
      label: entries.text('label'),
      kind,
      format,
      scoring: isOutside ? undefined : scoring,
      seats: entries.number('seats') || undefined,
      playerIds,
      title: entries.text('title').trim() || undefined,
      hold: entries.ticked('hold'),
      rounds: entries.number('rounds') || undefined,
      gamesPerPairing: entries.number('gamesPerPairing'),
      startsAt: startsAt ? new Date(startsAt).toISOString() : undefined,
    });
    goOn(link(`tournaments/${label}`));
  }

  return (
    <FormDialog title="New tournament" confirm="Create it" onSubmit={create} onClose={onClose}>
      <SlugField label="Label" name="label" placeholder="spring-cup" />
      <TextField label="Title" hint="Leave it empty to show the label." name="title" optional />
      <SelectField
        label="Game"
        value={kind}
        options={games.map((game) => [game.kind, game.title])}
        onChange={setKind}
      />
      <SelectField
        label="Format"
        hint={HINTS[format]}
        value={format}
        options={Object.entries(FORMAT_NAMES).filter(([each]) => fewest === 2 || each === 'swiss')}
        onChange={(chosen) => setFormat(chosen as Tournament['format'])}
      />
      {format === 'swiss' && most > 2 && (
        <NumberField
          key={kind}
          label="Players at each table"
          name="seats"
          defaultValue={fewest}
          min={fewest}
          max={most}
        />
      )}
      {!isOutside && (
        <SelectField
          label="Ranked by"
          hint={
            scoring === 'scores' ? 'For a game that gives scores. In any other, everybody has 0.' : undefined
          }
          value={scoring}
          options={Object.entries(SCORING_NAMES)}
          onChange={(chosen) => setScoring(chosen as Tournament['scoring'])}
        />
      )}
      {format === 'swiss' && (
        <NumberField
          label="Rounds"
          hint="Leave it empty to have it follow from the number of players."
          name="rounds"
          min={1}
          max={LIMITS.entrants}
          optional
        />
      )}
      <NumberField
        label="Games in each pairing"
        name="gamesPerPairing"
        defaultValue={1}
        min={1}
        max={LIMITS.gamesPerPairing}
      />
      <Field label="Starts" hint="Leave it empty to start it yourself.">
        {(wiring) => <input {...wiring} name="startsAt" type="datetime-local" max="9999-01-01T00:00" />}
      </Field>
      {isOutside && <HoldField defaultChecked />}
      {league.players <= LIMITS.entrants && (
        <CheckField
          label="Enter everybody"
          hint="Seeded by this game’s rating, and then by points. Otherwise players enter themselves."
          name="everybody"
        />
      )}
    </FormDialog>
  );
}
