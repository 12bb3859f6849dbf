import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useMemo } from 'preact/hooks';
import { address } from '../data/address.js';
import { connectFor } from '../data/service.js';
import { offered, session } from '../data/session.js';
import { useStore } from '../data/store.js';
import { useLeaving } from '../data/use-leaving.js';
import { useRead } from '../data/use-read.js';
import { revokeLostKeys } from '../links/sign-in-links.js';
import { Failed, Loaded } from '../ui/states.js';
import { Join } from './join.js';
import { LeagueFrame } from './league-frame.js';
import { Lone } from './lone.js';
import { OfferedKey } from './offered-key.js';
import { SignIn } from './sign-in.js';

function Visit({ accessKey }: { accessKey: string | undefined }): JSX.Element {
  const leaving = useLeaving();
  const service = useMemo(() => connectFor(accessKey, leaving), [accessKey]);
  useEffect(() => revokeLostKeys(service), [service]);
  const { slug } = useStore(address);
  const caller = useRead(
    'me',
    async () => ({ me: accessKey === undefined ? undefined : await service.me() }),
    [accessKey],
  );
  if (!caller.data) {
    return (
      <Lone>
        <Loaded query={caller}>{() => null}</Loaded>
      </Lone>
    );
  }
  const { me } = caller.data;
  const open = slug ?? me?.league ?? 'main';
  return <LeagueFrame key={open} service={service} slug={open} me={me} />;
}

export function App(): JSX.Element {
  const { key, endedBecause } = useStore(session);
  const offer = useStore(offered);
  const { screen, query } = useStore(address);
  const crash: unknown = useErrorBoundary((error) => reportError(error))[0];
  if (crash) {
    return (
      <Lone>
        <Failed error={crash} retry={() => location.reload()} />
      </Lone>
    );
  }
  if (offer !== undefined) return <OfferedKey key={offer} accessKey={offer} />;
  if (screen === 'join') return <Join code={query.code} />;
  if (screen === 'sign-in' || endedBecause) return <SignIn reason={endedBecause} />;
  return <Visit key={key} accessKey={key} />;
}
