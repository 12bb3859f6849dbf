import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Key, NewKey } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useLeaving } from '../data/use-leaving.js';
import type { PlayerDialogProps } from '../organise/player-dialogs.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { useEveryReader } from '../ui/note-field.js';
import { LinkCard, LocalOnlyWarning } from './link-card.js';
import { type MadeLink, markSaved } from './made-links.js';
import { issueLink } from './sign-in-links.js';
import { useLinksInForce } from './use-links-in-force.js';

const POWERS: Record<Key['role'], string> = {
  player: 'play as this player, and as nobody else',
  auditor: 'read everything in this league and run audits, but change nothing',
  scorer: 'add players, give awards, and enter results and scores, and change nothing else',
  organiser: 'do everything in this league',
};

export function ShownLink({ link, onClose }: { link: MadeLink; onClose: () => void }): JSX.Element {
  const [named] = useLinksInForce([link]).inForce;
  return (
    <Dialog title={named ? `Sign-in link: ${named.holder}` : 'This link was revoked'} onClose={onClose}>
      <div class="stack">
        {named && (
          <>
            <LinkCard {...named} />
            <p class="muted">
              {link.playerId === undefined
                ? 'It is shown only this once.'
                : 'This tab also keeps it with the cards, under Sign-in links.'}
            </p>
          </>
        )}
        <div class="actions">
          {named && <CopyButton text={link.url}>Copy the link</CopyButton>}
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function LinkDialog({
  holder,
  terms,
  onClose,
}: {
  holder: string;
  terms: NewKey;
  onClose: () => void;
}): JSX.Element {
  const { api, me } = useLeague();
  const [link, setLink] = useState<MadeLink>();
  const leaving = useLeaving();

  const everybody = useEveryReader();

  async function issue(entries: Entries): Promise<void> {
    const label = entries.text('label').trim() || undefined;
    const made = await issueLink(api, me, holder, { ...terms, label });
    if (!leaving.aborted) {
      markSaved([made]);
      setLink(made);
    } else if (made.playerId === undefined) {
      // The dialog was closed first, so nobody will ever see this one.
      await api.revokeKey(made.keyId);
    }
  }

  if (link) return <ShownLink link={link} onClose={onClose} />;
  return (
    <Dialog title={`Sign-in link: ${holder}`} onClose={onClose}>
      <Form
        onSubmit={issue}
        footer={({ busy }) => (
          <Button submit look="primary" busy={busy}>
            Make the link
          </Button>
        )}
      >
        <p>Whoever has the link can {POWERS[terms.role]}, until you revoke it.</p>
        <TextField
          label="Label (optional)"
          hint={
            terms.role === 'player'
              ? `Such as “spare card”. It will be read by ${holder}, organisers and auditors.`
              : `Such as “Ms Lee”. It shows beside all that this link does, to ${everybody}.`
          }
          name="label"
          optional
        />
        <LocalOnlyWarning />
      </Form>
    </Dialog>
  );
}

export function PlayerLinkDialog({ player, onClose }: PlayerDialogProps): JSX.Element {
  return (
    <LinkDialog holder={player.name} terms={{ role: 'player', playerId: player.id }} onClose={onClose} />
  );
}
