import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isRefusal, randomHex } from '../../../src/client/index.js';
import { tidyName } from '../../../src/domain/players/names.js';
import { addressOf, replaceWith, SIGN_IN } from '../data/address.js';
import { recall, remember } from '../data/memory.js';
import { connect } from '../data/service.js';
import { fingerprintOf, forgetKey, keepKey, keptKeys, session, signIn } from '../data/session.js';
import { useRead } from '../data/use-read.js';
import { noteReceipt } from '../data/witnessing.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { useTitle } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { Lone } from './lone.js';

/** One for each code and name, kept across a reload, so that a join whose answer was lost makes no second player. */
function idempotencyKeyOf(name: string): string {
  const key = recall(name) ?? randomHex();
  remember(name, key);
  return key;
}

interface KeptPlayer {
  key: string;
  name: string;
  slug: string;
  title: string;
  games: string[] | null;
}

/** A closed league takes no code, so whoever comes with one is not looking for it. */
async function playerOfKey(key: string): Promise<KeptPlayer[]> {
  try {
    const service = connect(key);
    const { league: slug, playerId } = await service.me();
    if (slug === null || playerId === null) return [];
    const api = service.league(slug);
    const [{ title = slug, closed, games }, { name }] = await Promise.all([api.get(), api.player(playerId)]);
    return closed ? [] : [{ key, name, slug, title, games }];
  } catch (error) {
    if (!isRefusal(error, 'unauthenticated')) throw error;
    forgetKey(key);
    return [];
  }
}

function enter(key: string, slug: string, games: string[] | null): void {
  signIn(key);
  replaceWith(addressOf(slug, games?.length === 0 ? '' : 'play'));
}

const nameTaken = (name: string): Error =>
  new Error(
    `${name} is in this league already. If that is you, ask your organiser to let you back in: a new name would start you again. If it is somebody else, add to your name.`,
  );

async function join(entries: Entries): Promise<void> {
  const asked = {
    code: entries.text('code').toUpperCase().replace(/[\s-]/g, ''),
    name: tidyName(entries.text('name')),
  };
  const note = `join:${fingerprintOf(JSON.stringify(asked))}`;
  const { key, league, receipt } = await connect(undefined)
    .join(asked, {
      idempotencyKey: idempotencyKeyOf(note),
    })
    .catch((error: unknown) => {
      throw isRefusal(error, 'player-exists') ? nameTaken(asked.name) : error;
    });
  noteReceipt(receipt.checkpoint);
  // Whoever uses this browser next must not be able to repeat it.
  remember(note, undefined);
  if (key === undefined)
    throw new Error('You have joined already, and your key was revoked. Ask an organiser for a link.');
  keepKey(key);
  // It only chooses the first screen, so a failure must not undo the join.
  const settings = await connect(key)
    .league(league)
    .get()
    .catch(() => undefined);
  enter(key, league, settings?.games ?? null);
}

function JoinForm({ code }: { code?: string }): JSX.Element {
  return (
    <>
      {session.value.key !== undefined && (
        <Notice>Joining makes a new player, and signs you in as them.</Notice>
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
    </>
  );
}

function Returning({ players, onNew }: { players: KeptPlayer[]; onNew: () => void }): JSX.Element {
  function joinAnew(): void {
    for (const { key } of players) keepKey(key);
    onNew();
  }
  return (
    <>
      {players.map(({ key, name, slug, title, games }) => (
        <div key={key} class="field">
          <Button look="primary" onClick={() => enter(key, slug, games)}>
            <span class="clip">
              Continue as <bdi>{name}</bdi>
            </span>
            <ArrowRight />
          </Button>
          <small>
            In <bdi>{title}</bdi>
          </small>
        </div>
      ))}
      <Button onClick={joinAnew}>Join as a new player</Button>
    </>
  );
}

export function Join({ code }: { code?: string }): JSX.Element {
  useTitle('Join');
  const [isNew, setNew] = useState(false);
  const kept = useRead(
    'kept players',
    async () => (await Promise.all(keptKeys().map(playerOfKey))).flat(),
    [],
  );
  return (
    <Lone>
      <div class="card stack narrow">
        <h1>Join a league</h1>
        <Loaded query={kept}>
          {(players) =>
            isNew || players.length === 0 ? (
              <JoinForm code={code} />
            ) : (
              <Returning players={players} onNew={() => setNew(true)} />
            )
          }
        </Loaded>
        <a href={SIGN_IN}>I have a key or a sign-in link</a>
      </div>
    </Lone>
  );
}
