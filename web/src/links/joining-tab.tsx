import { Presentation, Ticket } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { everyItem, type Invitation } from '../../../src/client/index.js';
import { goingOnFromHere } from '../data/address.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { recall, remember } from '../data/memory.js';
import { serviceNowMs } from '../data/service.js';
import { noteOf, session } from '../data/session.js';
import { eventsOfType } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { type Read, useRead } from '../data/use-read.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { SelectField, TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/notice.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, moment } from '../ui/words.js';
import { LetBackIn } from './let-back-in.js';
import { LocalOnlyWarning } from './link-card.js';

/** The one that the service gives a code unless it is told another. */
const USUAL = 'usual';
const FOR_GOOD = 'for good';
/** A timer stands still while the device sleeps, so it looks at the clock this often. */
const TICK_MS = 1_000;

/** The others are in hours. */
const LIFETIMES: [string, string][] = [
  [USUAL, 'Two hours'],
  ['24', 'A day'],
  ['168', 'A week'],
  [FOR_GOOD, 'Until it is revoked'],
];

function expiryAfter(lifetime: string): string | null | undefined {
  if (lifetime === USUAL) return undefined;
  if (lifetime === FOR_GOOD) return null;
  // To the minute, so that a second tap is the same request.
  return new Date(Math.ceil(serviceNowMs() / 60_000 + Number(lifetime) * 60) * 60_000).toISOString();
}

/** A code is shown once, so this browser keeps it for the projector. */
export const codeNote = (invitationId: string): string =>
  noteOf(session.value.key ?? '', `code:${invitationId}`);

/** Those in force. No event tells of an expiry, so it watches the clock. */
export function useInvitations(): Read<Invitation[]> {
  const { api } = useLeague();
  const read = useRead(
    'invitations',
    () => collect(everyItem((paging) => api.invitations(paging))),
    [],
    eventsOfType('InvitationIssued', 'InvitationRevoked', 'PlayerAdded'),
  );
  const inForce = (): Invitation[] | undefined =>
    read.data?.filter(({ expiresAt }) => !expiresAt || serviceNowMs() < Date.parse(expiresAt));
  const [, setCount] = useState<number>();
  useEffect(() => {
    const ticking = setInterval(() => setCount(inForce()?.length), TICK_MS);
    return () => clearInterval(ticking);
  }, [read.data]);
  return { ...read, data: inForce() };
}

function InvitationRow({ id, group, uses, maxUses, expiresAt }: Invitation): JSX.Element {
  const { api, link } = useLeague();
  const revoking = useAction();
  const code = recall(codeNote(id));
  return (
    <li class="row">
      <span class="grow">
        <b>{code ?? 'A code that was made elsewhere'}</b>
        <small>
          {[
            `${counted(uses, 'player')} joined${maxUses ? ` of ${maxUses}` : ''}`,
            group,
            expiresAt && `until ${moment(expiresAt)}`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </small>
        <ErrorNotice error={revoking.error} />
      </span>
      {code && <LinkButton icon={Presentation} label="Show the code" href={link(`invitations/${id}`)} />}
      <Button busy={revoking.busy} onClick={() => revoking.run(() => api.revokeInvitation(id))}>
        Revoke
      </Button>
    </li>
  );
}

export function JoiningTab(): JSX.Element {
  const { api, link } = useLeague();
  const [lifetime, setLifetime] = useState(USUAL);
  const invitations = useInvitations();

  async function invite(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const expiresAt = expiryAfter(lifetime);
    for (;;) {
      const { id, code } = await api.invite({
        group: entries.text('group').trim() || undefined,
        expiresAt,
      });
      if (code !== undefined) {
        remember(codeNote(id), code);
        return void goOn(link(`invitations/${id}`));
      }
      // The first answer was lost, and the retry's does not repeat the code.
      await api.revokeInvitation(id);
    }
  }

  return (
    <>
      <LocalOnlyWarning />
      <div class="split aside-first">
        <div class="stack">
          <Card
            title="Join by a code"
            lead="Show it on the projector. Each newcomer types a name, and is in."
          >
            <Form
              onSubmit={invite}
              footer={({ busy }) => (
                <Button submit look="primary" icon={Ticket} busy={busy}>
                  Make a code
                </Button>
              )}
            >
              <TextField label="Group" hint="Optional. Those who join are put in it." name="group" optional />
              <SelectField label="It works for" value={lifetime} options={LIFETIMES} onChange={setLifetime} />
            </Form>
          </Card>
          <LetBackIn />
        </div>
        <Card title="Codes in force">
          <Loaded query={invitations}>
            {(all) =>
              all.length === 0 ? (
                <Empty icon={Ticket} title="No code is in force" />
              ) : (
                <ul class="rows">
                  {all.map((invitation) => (
                    <InvitationRow key={invitation.id} {...invitation} />
                  ))}
                </ul>
              )
            }
          </Loaded>
        </Card>
      </div>
    </>
  );
}
