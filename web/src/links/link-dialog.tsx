import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Key } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import type { PlayerDialogProps } from '../organise/player-dialogs.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';
import { LinkCard, LocalOnlyWarning } from './link-card.js';
import { issueLink, type SignInLink } from './sign-in-links.js';

const POWERS: Record<Key['role'], string> = {
  player: 'play as this player, and as nobody else',
  auditor: 'read everything in this league and run audits, but change nothing',
  organiser: 'do everything in this league',
};

export function LinkDialog({
  holder,
  terms,
  onClose,
}: {
  holder: string;
  terms: Omit<Key, 'id'>;
  onClose: () => void;
}): JSX.Element {
  const { api, me } = useLeague();
  const [link, setLink] = useState<SignInLink>();
  return (
    <Dialog title={`Sign-in link: ${holder}`} onClose={onClose}>
      {link ? (
        <div class="stack">
          <LinkCard {...link} />
          <p class="muted">It is shown only this once.</p>
          <div class="actions">
            <CopyButton text={link.url}>Copy the link</CopyButton>
            <Button look="primary" onClick={onClose}>
              Done
            </Button>
          </div>
        </div>
      ) : (
        <Form
          onSubmit={() => issueLink(api, me, holder, terms).then(setLink)}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Make the link
            </Button>
          )}
        >
          <p>Whoever has the link can {POWERS[terms.role]}, until you revoke it.</p>
          <LocalOnlyWarning />
        </Form>
      )}
    </Dialog>
  );
}

export function PlayerLinkDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  return (
    <LinkDialog holder={player.name} terms={{ role: 'player', playerId: player.id }} onClose={onClose} />
  );
}
