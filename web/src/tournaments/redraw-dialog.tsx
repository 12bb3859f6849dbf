import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, SelectField } from '../ui/fields.js';
import { boardName, coloursOf, isGame, type TournamentDialogProps } from './use-tournament.js';

export function RedrawDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api } = useLeague();
  const { label, seats: size, rounds, standings } = tournament;
  const entrants = standings.filter(({ withdrawn }) => !withdrawn);
  const present = (rounds.at(-1)?.pairings ?? []).toSorted((a, b) => Number(isGame(b)) - Number(isGame(a)));
  const [byHand, setByHand] = useState(false);
  // Board after board, with room for every entrant. An empty seat is ''.
  const [seats, setSeats] = useState(() => {
    const length = size * Math.max(present.length, Math.ceil(entrants.length / size));
    return Array.from(
      { length },
      (_, seat) => present[Math.floor(seat / size)]?.playerIds[seat % size] ?? '',
    );
  });
  const seatNames = size > 2 ? [] : (coloursOf(tournament) ?? ['first', 'second']);
  const options = entrants.map(({ playerId, name }): [string, string] => [playerId, name]);
  const pairings = seats
    .flatMap((_, seat) => (seat % size === 0 ? [seats.slice(seat, seat + size).filter(Boolean)] : []))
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
        hint={`One alone at a ${boardName(tournament).toLowerCase()} has the bye. Whoever is left out is absent.`}
        name="byHand"
        checked={byHand}
        onChange={setByHand}
      />
      {byHand && (
        <div class="seating">
          {seats.map((playerId, seat) => (
            <SelectField
              key={seat}
              label={`${boardName(tournament)} ${Math.floor(seat / size) + 1}, ${seatNames[seat % size] ?? `seat ${(seat % size) + 1}`}`}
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
