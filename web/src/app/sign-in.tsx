import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { isRefusal } from '../../../src/client/index.js';
import { FIRST_KINDS } from '../../../src/domain/games/kinds.js';
import { address, addressOf, JOIN, keyInLink, replaceWith } from '../data/address.js';
import { connect } from '../data/service.js';
import { looksLikeKey, offerKey, session } from '../data/session.js';
import { useRead } from '../data/use-read.js';
import { GameArt } from '../play/game-art.js';
import { Button } from '../ui/button.js';
import { Field } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { useTitle } from '../ui/page-head.js';
import { Logo } from './logo.js';

const PUBLIC_LEAGUES_SHOWN = 12;
const UNKNOWN = 'This key is unknown or revoked. Check that you copied all of it.';

async function enter(entries: Entries): Promise<void> {
  const typed = entries.text('key').trim();
  const key = keyInLink(typed) ?? typed;
  if (!looksLikeKey(key)) throw new Error(UNKNOWN);
  const me = await connect(key)
    .me()
    .catch((error: unknown) => {
      throw isRefusal(error, 'unauthenticated') ? new Error(UNKNOWN) : error;
    });
  const { slug } = address.value;
  if (slug === undefined || (me.league ?? slug) !== slug) replaceWith('#/');
  offerKey(key);
}

function PublicLeagues(): JSX.Element | null {
  const leagues = useRead(
    'public leagues',
    () => connect(undefined).leagues({ limit: PUBLIC_LEAGUES_SHOWN }),
    [],
  ).data?.items;
  if (!leagues?.length) return null;
  return (
    <div class="stack">
      <h2>Or watch a public league</h2>
      <div class="actions">
        {leagues.map(({ slug, title }) => (
          <a
            key={slug}
            class="button plain"
            href={addressOf(slug)}
            onClick={() => session.set({ key: session.value.key })}
          >
            <span class="clip">{title ?? slug}</span>
          </a>
        ))}
      </div>
    </div>
  );
}

export function SignIn({ reason }: { reason?: string }): JSX.Element {
  useTitle('Sign in');
  return (
    <main class="sign-in">
      <div class="welcome night">
        <Logo />
        <p class="slogan">
          Every point, <em>proven.</em>
        </p>
        <div class="welcome-games">
          {FIRST_KINDS.map((kind) => (
            <GameArt key={kind} kind={kind} />
          ))}
        </div>
      </div>
      <div class="sign-in-form stack">
        <h1>Sign in</h1>
        {reason && <Notice tone="bad">{reason}</Notice>}
        <Form
          onSubmit={enter}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Sign in <ArrowRight />
            </Button>
          )}
        >
          <Field
            label="Key or sign-in link"
            hint="Players get a link from their organiser. If you run this service, it printed yours when it started."
          >
            {(wiring) => <input {...wiring} name="key" type="password" required autocomplete="off" />}
          </Field>
        </Form>
        <p>
          Were you given a code? <a href={JOIN}>Join with it</a>.
        </p>
        <PublicLeagues />
      </div>
    </main>
  );
}
