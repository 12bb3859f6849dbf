import { Ticket, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { BreachAlarm } from '../audit/breach-alarm.js';
import { QrCode } from '../ui/qr-code.js';
import { type Address, JOIN } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { recall } from '../data/memory.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { LinkButton } from '../ui/button.js';
import { useTitle } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, moment } from '../ui/words.js';
import { codeNote, useInvitations } from './joining-tab.js';
import { addressForLinks } from './sign-in-links.js';

const NAMES_SHOWN = 60;

function Arrivals({ invitationId }: { invitationId: string }): JSX.Element {
  const { api } = useLeague();
  const page = useRead(
    'arrivals',
    () => api.events({ type: 'PlayerAdded', order: 'newest', limit: NAMES_SHOWN }),
    [],
    eventsOfType('PlayerAdded'),
  ).data;
  const ids = page?.items.flatMap((event) =>
    event.type === 'PlayerAdded' && event.data.invitationId === invitationId ? event.data.playerId : [],
  );
  return (
    <ul class="arrivals" aria-label="Joined" aria-live="polite">
      {ids?.map((id) => (
        <li key={id} class="chip">
          <bdi>{page?.names[id]}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** An invitation's code and its QR, for a whole room to read, and the names as they arrive. */
export function CodeProjector({ subject: id = '' }: Address): JSX.Element {
  const { title, me, link } = useLeague();
  const invitations = useInvitations();
  const invitation = invitations.data?.find((each) => each.id === id);
  const code = recall(codeNote(id));
  const address = addressForLinks(me) + JOIN;
  useTitle(`Join ${title}`);
  return (
    <main class="projector night">
      <div class="projector-head">
        <h1 class="clip">Join {title}</h1>
        {invitation && <p class="muted roomy-only">{counted(invitation.uses, 'player')}</p>}
        <LinkButton look="quiet" icon={X} label="Leave the projector view" href={link('organise/joining')} />
      </div>
      <BreachAlarm />
      <Loaded query={invitations}>
        {() =>
          code && invitation ? (
            <div class="invitation">
              <QrCode text={`${address}=${code}`} label="QR code to join" />
              <div>
                <p>
                  Scan it, or go to <b>{address.replace(/^https?:\/\//, '')}</b> and type
                </p>
                <p class="join-code">{code}</p>
                {invitation.expiresAt && <p class="muted">Until {moment(invitation.expiresAt)}</p>}
              </div>
            </div>
          ) : (
            <Empty
              icon={Ticket}
              title={
                invitation
                  ? 'Only the browser that made a code can show it'
                  : 'This code is no longer in force'
              }
            />
          )
        }
      </Loaded>
      <Arrivals invitationId={id} />
    </main>
  );
}
