import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { randomHex } from '../../../src/client/index.js';
import { tidyName } from '../../../src/domain/players/names.js';
import { addressOf, replaceWith, SIGN_IN } from '../data/address.js';
import { recall, remember } from '../data/memory.js';
import { connect } from '../data/service.js';
import { fingerprintOf, session, signIn } from '../data/session.js';
import { noteReceipt } from '../data/witnessing.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { useTitle } from '../ui/page-head.js';
import { Lone } from './lone.js';

/** One for each code and name, kept across a reload, so that a join whose answer was lost makes no second player. */
function idempotencyKeyOf(name: string): string {
  const key = recall(name) ?? randomHex();
  remember(name, key);
  return key;
}

async function join(entries: Entries): Promise<void> {
  const asked = {
    code: entries.text('code').toUpperCase().replace(/[\s-]/g, ''),
    name: tidyName(entries.text('name')),
  };
  const note = `join:${fingerprintOf(JSON.stringify(asked))}`;
  const { key, league, receipt } = await connect(undefined).join(asked, {
    idempotencyKey: idempotencyKeyOf(note),
  });
  noteReceipt(receipt.checkpoint);
  // Whoever uses this browser next must not be able to repeat it.
  remember(note, undefined);
  if (key === undefined)
    throw new Error('You have joined already, and your key was revoked. Ask an organiser for a link.');
  signIn(key);
  replaceWith(addressOf(league, 'play'));
}

export function Join({ code }: { code?: string }): JSX.Element {
  useTitle('Join');
  return (
    <Lone>
      <div class="card stack narrow">
        <h1>Join a league</h1>
        {session.value.key !== undefined && (
          <Notice>You are signed in already. Joining makes a new player, and signs you in as them.</Notice>
        )}
        <Form
          onSubmit={join}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Join <ArrowRight />
            </Button>
          )}
        >
          <TextField label="Code" name="code" defaultValue={code} placeholder="K7M-Q2X-9PD" />
          <TextField label="Your name" hint="It will be on the leaderboard." name="name" />
        </Form>
        <a href={SIGN_IN}>I have a key or a sign-in link</a>
      </div>
    </Lone>
  );
}
