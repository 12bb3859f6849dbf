import type { JSX } from 'preact';
import { useLeagueKey } from '../audit/use-league-key.js';
import { useLeague } from '../data/league.js';
import { Notice } from '../ui/notice.js';
import { QrCode } from '../ui/qr-code.js';
import { addressForLinks, isLocalOnly } from './sign-in-links.js';
import { detailsText } from './use-holders.js';
import type { NamedLink } from './use-links-in-force.js';

export function LinkCard({ holder, url, group, externalId }: NamedLink): JSX.Element {
  const { title } = useLeague();
  const { fingerprint } = useLeagueKey();
  return (
    <div class="link-card">
      <QrCode text={url} label={`QR code that signs in ${holder}`} />
      <div>
        <bdi class="name">{holder}</bdi>
        {(group ?? externalId) && (
          <p>
            <b>{detailsText({ group, externalId })}</b>
          </p>
        )}
        <p>Scan to sign in to {title}. Keep this card to yourself.</p>
        <code>{url}</code>
        <small>League key: {fingerprint}</small>
      </div>
    </div>
  );
}

export function LocalOnlyWarning(): JSX.Element | null {
  if (!isLocalOnly(addressForLinks(useLeague().me))) return null;
  return (
    <Notice tone="warning">
      Links made now work only on this computer. For phones, start the service with{' '}
      <code>--host 0.0.0.0</code> and open this page at the computer’s network address, or set{' '}
      <code>PLAYLEDGER_PUBLIC_URL</code>.
    </Notice>
  );
}
