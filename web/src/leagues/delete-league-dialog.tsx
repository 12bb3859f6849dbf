import type { JSX } from 'preact';
import { addressOf, goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { forgetLeague } from '../data/witnessing.js';
import { FormDialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { toast } from '../ui/toasts.js';

export function DeleteLeagueDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { service, league, title } = useLeague();
  const { slug } = league;

  async function remove(entries: Entries): Promise<void> {
    if (entries.text('slug').trim() !== slug) throw new Error(`Type ${slug} to delete this league.`);
    await service.deleteLeague(slug);
    forgetLeague(slug);
    toast(`${title} was deleted.`);
    const [other] = (await service.leagues({ limit: 1 })).items;
    goTo(other ? addressOf(other.slug, 'leagues') : '#/');
  }

  return (
    <FormDialog
      title={`Delete ${title}?`}
      confirm="Delete for good"
      danger
      onSubmit={remove}
      onClose={onClose}
    >
      <p>Its players, boards, keys and whole history are deleted. Only a backup can bring them back.</p>
      <TextField label={`Type ${slug} to confirm`} name="slug" />
    </FormDialog>
  );
}
