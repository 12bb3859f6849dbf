import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, NumberField, TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { NoteField, noteIn, useEveryReader } from '../ui/note-field.js';
import { Loaded } from '../ui/states.js';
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

export function DetailsDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  const details = useRead('player details', () => api.player(player.id), [player.id]);
  const everybody = useEveryReader();
  async function save(entries: Entries): Promise<void> {
    if (!details.data) return;
    await api.changePlayer(player.id, {
      externalId: entries.text('externalId').trim() || null,
      group: entries.text('group').trim() || null,
    });
    toast('Saved.');
  }
  return (
    <FormDialog title={`Id and group of ${player.name}`} confirm="Save" onClose={onClose} onSubmit={save}>
      <Loaded query={details} rows={2}>
        {({ externalId, group }) => (
          <>
            <TextField
              label="External id"
              hint="Such as a student number. Only organisers, auditors and this player see it."
              name="externalId"
              defaultValue={externalId}
              optional
            />
            <TextField
              label="Group"
              hint={`A section or a team. It is seen by ${everybody}.`}
              name="group"
              defaultValue={group}
              optional
            />
          </>
        )}
      </Loaded>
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

export function BanDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api, scoresOnly } = useLeague();
  return (
    <FormDialog
      title={`Ban ${player.name}?`}
      confirm="Ban"
      danger
      onClose={onClose}
      onSubmit={(entries) =>
        api.banPlayer(player.id, noteIn(entries)).then(() => toast(`${player.name} was banned.`))
      }
    >
      <p>
        They leave every board, ended periods too, and their runs are refused until you lift the ban.
        {!scoresOnly && ' They also lose their open games, leave their tournaments, and cannot play.'}
      </p>
      <NoteField about={player.name} />
    </FormDialog>
  );
}

export function LiftBanDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Lift the ban on ${player.name}?`}
      confirm="Lift the ban"
      onClose={onClose}
      onSubmit={() => api.liftBan(player.id).then(() => toast('The ban was lifted.'))}
    >
      <p>They return to every board, with all that they had.</p>
    </FormDialog>
  );
}

export function RemoveDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api, scoresOnly } = useLeague();
  return (
    <FormDialog
      title={`Remove ${player.name}?`}
      confirm="Remove"
      danger
      onClose={onClose}
      onSubmit={() => api.removePlayer(player.id).then(() => toast(`${player.name} was removed.`))}
    >
      <p>
        They leave the board for good, {!scoresOnly && 'lose their open games, '}and their links stop working.
        Their history stays.
      </p>
    </FormDialog>
  );
}

export function EraseDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  const { api, scoreBoards } = useLeague();
  return (
    <FormDialog
      title={`Erase ${player.name}?`}
      confirm="Erase"
      danger
      onClose={onClose}
      onSubmit={() => api.erasePlayer(player.id).then(() => toast('The player was erased.'))}
    >
      <p>
        They are removed, and their names{scoreBoards.length > 0 && ', their runs’ metadata'} and the notes
        about them are deleted, from past boards too. What they did stays, with no name, so the history still
        verifies.
      </p>
      <p>
        Their name stays in other leagues, such as other terms’, so erase them in each. It also stays in notes
        about other players, and in earlier backups, downloads and printed cards.
      </p>
      <CheckField label="I understand that this cannot be undone" name="sure" required />
    </FormDialog>
  );
}
