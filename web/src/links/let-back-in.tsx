import { DoorOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Dialog } from '../ui/dialog.js';
import { type Named, PlayerPicker } from '../ui/player-picker.js';
import { ShownLink } from './link-dialog.js';
import { type MadeLink, markSaved } from './made-links.js';
import { issueLink } from './sign-in-links.js';

/** Picking a name makes that player's link, and shows it for them to scan. */
export function LetBackIn(): JSX.Element {
  const { api, me } = useLeague();
  const [choosing, setChoosing] = useState(false);
  const [link, setLink] = useState<MadeLink>();

  async function letIn({ id, name }: Named): Promise<void> {
    const made = await issueLink(api, me, name, { role: 'player', playerId: id });
    markSaved([made]);
    setChoosing(false);
    setLink(made);
  }

  return (
    <Card
      title="Locked out?"
      lead="For one who has signed out, has a new device, or is on the list already. Show it to them alone."
    >
      <div class="actions">
        <Button icon={DoorOpen} onClick={() => setChoosing(true)}>
          Let a player back in
        </Button>
      </div>
      {choosing && (
        <Dialog title="Who is it?" onClose={() => setChoosing(false)}>
          <PlayerPicker onPick={letIn} />
        </Dialog>
      )}
      {link && <ShownLink link={link} onClose={() => setLink(undefined)} />}
    </Card>
  );
}
