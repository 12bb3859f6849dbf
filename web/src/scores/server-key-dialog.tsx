import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyInLink } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useLeaving } from '../data/use-leaving.js';
import { addressForLinks, issueLink } from '../links/sign-in-links.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { useEveryReader } from '../ui/note-field.js';

function IssuedKey({ secret, onClose }: { secret: string; onClose: () => void }): JSX.Element {
  const { league, me } = useLeague();
  return (
    <div class="stack">
      <pre class="unbroken">{secret}</pre>
      <p class="muted">It is shown only this once. You can revoke it under Sign-in links. Send runs to:</p>
      <pre class="unbroken">
        POST {addressForLinks(me)}v1/leagues/{league.slug}/scores
      </pre>
      <div class="actions">
        <CopyButton text={secret}>Copy the key</CopyButton>
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </div>
  );
}

export function ServerKeyDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { api, me } = useLeague();
  const [secret, setSecret] = useState<string>();
  const leaving = useLeaving();
  const everybody = useEveryReader();

  async function issue(entries: Entries): Promise<void> {
    const expiry = entries.text('expiresAt');
    const { keyId, url } = await issueLink(api, me, 'Scorer', {
      role: 'scorer',
      externalIds: true,
      label: entries.text('label').trim() || undefined,
      expiresAt: expiry ? new Date(expiry).toISOString() : undefined,
    });
    // If the dialog was closed first, nobody will ever see this key.
    if (leaving.aborted) await api.revokeKey(keyId);
    else setSecret(keyInLink(url));
  }

  return (
    <Dialog title="A key for your server" onClose={onClose}>
      {secret ? (
        <IssuedKey secret={secret} onClose={onClose} />
      ) : (
        <Form
          onSubmit={issue}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Issue the key
            </Button>
          )}
        >
          <p>
            It is a scorer’s key that also sees external ids. Whoever has it can add players and send any
            score, so keep it off players’ devices.
          </p>
          <TextField
            label="Label (optional)"
            hint={`It shows beside all that this key does, to ${everybody}.`}
            name="label"
            optional
          />
          <Field label="Expires" hint="Empty for never.">
            {(wiring) => <input {...wiring} name="expiresAt" type="datetime-local" max="9999-01-01T00:00" />}
          </Field>
        </Form>
      )}
    </Dialog>
  );
}
