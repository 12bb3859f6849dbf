import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, NumberField, TextField } from '../ui/fields.js';
import { NoteField, noteIn } from '../ui/note-field.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';

export interface PlayerDialogProps {
  player: { id: string; name: string };
  onClose: () => void;
}

export function RenameDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Rename ${player.name}`}
      confirm="Rename"
      onClose={onClose}
      onSubmit={async (entries) => {
        const { name } = await api.renamePlayer(player.id, entries.text('name'));
        toast(`Renamed to ${name}.`);
      }}
    >
      <TextField
        label="New name"
        hint="Past boards keep the old name."
        name="name"
        defaultValue={player.name}
      />
    </FormDialog>
  );
}

export function CorrectDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Correct the points of ${player.name}`}
      confirm="Correct the points"
      onClose={onClose}
      onSubmit={async (entries) => {
        const { points } = await api.correctPoints(player.id, {
          delta: entries.number('delta'),
          ...noteIn(entries),
        });
        toast(`${player.name} now has ${counted(points, 'point')}.`);
      }}
    >
      <NumberField label="Points to add" hint="A number below 0 takes points away." name="delta" />
      <NoteField about={player.name} />
    </FormDialog>
  );
}

export function RemoveDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Remove ${player.name}?`}
      confirm="Remove"
      danger
      onClose={onClose}
      onSubmit={() => api.removePlayer(player.id).then(() => toast(`${player.name} was removed.`))}
    >
      <p>
        They leave the board for good, lose their open games, and their links stop working. Their history
        stays.
      </p>
    </FormDialog>
  );
}

export function EraseDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Erase ${player.name}?`}
      confirm="Erase"
      danger
      onClose={onClose}
      onSubmit={() => api.erasePlayer(player.id).then(() => toast('The player was erased.'))}
    >
      <p>
        They are removed, and their names and the notes about them are deleted, from past boards too. Their
        games stay, with no name, so the history still verifies.
      </p>
      <p>
        Their name stays in other leagues, such as other terms’, so erase them in each. It also stays in notes
        about other players, and in earlier backups, downloads and printed cards.
      </p>
      <CheckField label="I understand that this cannot be undone" name="sure" required />
    </FormDialog>
  );
}
