import { QrCode, Unlink } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { isRefusal } from '../../../src/client/index.js';
import { connect } from '../data/service.js';
import { looksLikeKey, offered, signIn } from '../data/session.js';
import { useRead } from '../data/use-read.js';
import { useUnsavedWarning } from '../links/made-links.js';
import { Button } from '../ui/button.js';
import { Empty, Loaded, Loading } from '../ui/states.js';
import { Lone } from './lone.js';

async function isInForce(key: string): Promise<boolean> {
  if (!looksLikeKey(key)) return false;
  try {
    await connect(key).me();
    return true;
  } catch (error) {
    if (isRefusal(error, 'unauthenticated')) return false;
    throw error;
  }
}

function Switch({ accessKey }: { accessKey: string }): JSX.Element {
  const warning = useUnsavedWarning();
  useEffect(() => {
    if (!warning) signIn(accessKey);
  }, [warning]);
  if (!warning) return <Loading />;
  return (
    <Empty icon={QrCode} title="Sign in as somebody else?">
      <p>{warning} To keep them, use another tab for this.</p>
      <Button look="danger" onClick={() => signIn(accessKey)}>
        Sign in, and lose them
      </Button>
    </Empty>
  );
}

/** Whoever is signed in stays so until the service has accepted the new key. */
export function OfferedKey({ accessKey }: { accessKey: string }): JSX.Element {
  const check = useRead('offered key', () => isInForce(accessKey), [accessKey]);
  return (
    <Lone>
      <Loaded query={check}>
        {(inForce) =>
          inForce ? (
            <Switch accessKey={accessKey} />
          ) : (
            <Empty icon={Unlink} title="That sign-in link is damaged or revoked">
              <p>Copy the whole link and open it again, or ask an organiser for a new one.</p>
            </Empty>
          )
        }
      </Loaded>
      <Button onClick={() => offered.set(undefined)}>Go on without it</Button>
    </Lone>
  );
}
