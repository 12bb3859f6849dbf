import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, SelectField } from '../ui/fields.js';
import { coloursOf, isGame, type TournamentDialogProps } from './use-tournament.js';

export function RedrawDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api } = useLeague();
  const { label, rounds, standings } = tournament;
  const entrants = standings.filter(({ withdrawn }) => !withdrawn);
  const games = rounds.at(-1)?.pairings.filter(isGame) ?? [];
  const bye = rounds.at(-1)?.pairings.find((pairing) => !isGame(pairing));
  const [byHand, setByHand] = useState(false);
  // Two seats a board, and room for every entrant. An empty seat is ''.
  const [seats, setSeats] = useState(() => {
    const taken = [...games, ...(bye ? [bye] : [])].flatMap(({ playerIds }) => playerIds);
    const length = 2 * Math.ceil(Math.max(entrants.length, taken.length) / 2);
    return Array.from({ length }, (_, seat) => taken[seat] ?? '');
  });
  const colours = coloursOf(tournament) ?? ['first', 'second'];
  const options = entrants.map(({ playerId, name }): [string, string] => [playerId, name]);
  const pairings = seats
    .flatMap((first, seat) => (seat % 2 === 0 ? [[first, seats[seat + 1] ?? ''].filter(Boolean)] : []))
    .filter(({ length }) => length > 0);

  function swap(seat: number, playerId: string): void {
    const displaced = seats[seat] ?? '';
    setSeats(seats.map((id, each) => (each === seat ? playerId : id && id === playerId ? displaced : id)));
  }

  return (
    <FormDialog
      title={`Pair round ${rounds.length} again?`}
      confirm="Pair again"
      onClose={onClose}
      onSubmit={() => api.tournaments.redraw(label, byHand ? pairings : undefined)}
    >
      <p>The new pairings go by today’s results, entries and absences.</p>
      <CheckField
        label="Set them by hand"
        hint="One alone at a board has the bye. Whoever is left out is absent."
        name="byHand"
        checked={byHand}
        onChange={setByHand}
      />
      {byHand && (
        <div class="seating">
          {seats.map((playerId, seat) => (
            <SelectField
              key={seat}
              label={`Board ${Math.floor(seat / 2) + 1}, ${colours[seat % 2] ?? ''}`}
              value={playerId}
              options={[['', 'Nobody'], ...options]}
              onChange={(chosen) => swap(seat, chosen)}
            />
          ))}
        </div>
      )}
    </FormDialog>
  );
}
