import { KeyRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { everyItem, type Key } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { useName } from '../organise/use-name.js';
import { Avatar } from '../ui/avatar.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { CursorPager } from '../ui/pager.js';
import { PlayerFilter } from '../ui/player-filter.js';
import { Empty, Loaded } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { capitalised, moment } from '../ui/words.js';
import { detailsText, useHolders } from './use-holders.js';

const PAGE_ROWS = 10;

function KeyRow({
  id,
  role,
  playerId,
  label,
  issuedAt,
  expiresAt,
  externalIds,
  revokedAt,
}: Key): JSX.Element {
  const { api } = useLeague();
  const [asking, setAsking] = useState(false);
  const name = useName(playerId);
  const details = detailsText(useHolders([{ playerId }]).data?.get(playerId));
  const holder = name ?? label ?? capitalised(role);
  return (
    <li class="row">
      {playerId ? (
        <Avatar id={playerId} name={holder} />
      ) : (
        <span class="badge">
          <KeyRound />
        </span>
      )}
      <span class="grow">
        <bdi class="name">{holder}</bdi>
        <small>
          {details && `${details} · `}
          {label !== undefined && (
            <>
              <bdi>{playerId ? label : capitalised(role)}</bdi> ·{' '}
            </>
          )}
          Key {id.slice(0, 8)} · made {moment(issuedAt)}
          {externalIds && ' · sees external ids'}
          {expiresAt && ` · until ${moment(expiresAt)}`}
          {revokedAt && ` · revoked ${moment(revokedAt)}`}
        </small>
      </span>
      {!revokedAt && (
        <Button label={`Revoke the link of ${holder}`} onClick={() => setAsking(true)}>
          Revoke
        </Button>
      )}
      {asking && (
        <FormDialog
          title={`Revoke the link of ${holder}?`}
          confirm="Revoke"
          danger
          onClose={() => setAsking(false)}
          onSubmit={() => api.revokeKey(id).then(() => toast('The link was revoked.'))}
        >
          <p>Whoever uses it is signed out at once. Nothing is lost, and you can make a new link.</p>
        </FormDialog>
      )}
    </li>
  );
}

export function KeyList(): JSX.Element {
  const { api } = useLeague();
  const [{ chosenId, cursor }, setView] = useState<{ chosenId?: string; cursor?: string }>({});
  const [revoked, setRevoked] = useState(false);
  const chosen = useName(chosenId);
  const keys = useRead(
    'keys',
    async () => {
      if (chosenId === undefined) return api.keys({ revoked, order: 'name', cursor, limit: PAGE_ROWS });
      const all = await collect(everyItem((paging) => api.keys({ ...paging, revoked })));
      return { items: all.filter(({ playerId }) => playerId === chosenId), next: null };
    },
    [chosenId, cursor, revoked],
    eventsOfType('KeyIssued', 'KeyRevoked'),
  );
  return (
    <Card
      title="Links in use"
      aside={<PlayerFilter chosen={chosen} onChange={(to) => setView({ chosenId: to?.id })} />}
    >
      <CheckField
        label="Show revoked links too"
        name="revoked"
        checked={revoked}
        onChange={(ticked) => {
          setRevoked(ticked);
          setView({ chosenId });
        }}
      />
      <Loaded query={keys}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <Empty icon={KeyRound} title="No links" />}
            <ul class="rows">
              {items.map((key) => (
                <KeyRow key={key.id} {...key} />
              ))}
            </ul>
            <CursorPager cursor={cursor} next={next} onTurn={(to) => setView({ cursor: to })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
