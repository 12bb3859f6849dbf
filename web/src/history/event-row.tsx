import {
  ChevronDown,
  Coins,
  Flag,
  Gamepad2,
  KeyRound,
  type LucideIcon,
  SlidersHorizontal,
  Trophy,
  UserRound,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { EventPage, LedgerEvent } from '../../../src/client/index.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { gameIdOf, playerIdsOf } from '../../../src/domain/events.js';
import { receiptText } from '../audit/receipts.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { figure, moment } from '../ui/words.js';
import { plainSentence } from './plain-sentence.js';

const ICONS: [typeStart: string, LucideIcon][] = [
  ['League', SlidersHorizontal],
  ['Key', KeyRound],
  ['Invitation', KeyRound],
  ['Webhook', SlidersHorizontal],
  ['ExternalId', UserRound],
  ['Season', Flag],
  ['Player', UserRound],
  ['Points', Coins],
  ['Ban', UserRound],
  ['Snapshot', Flag],
  ['Schedule', Flag],
  ['Board', Trophy],
  ['Score', Trophy],
  ['Period', Trophy],
];

function RawEvent({ event }: { event: LedgerEvent }): JSX.Element {
  const { link } = useLeague();
  const gameId = gameIdOf(event);
  const [playerId] = playerIdsOf(event);
  return (
    <div class="raw stack">
      <pre>{JSON.stringify(event, undefined, 2)}</pre>
      <div class="actions">
        {gameId && <LinkButton href={link(`games/${gameId}`)}>Open the game</LinkButton>}
        {gameId && <LinkButton href={link('history', { game: gameId })}>Only this game</LinkButton>}
        {playerId && <LinkButton href={link(`players/${playerId}`)}>Open the player</LinkButton>}
        <LinkButton href={link('history', { actor: event.actor })}>All by this key</LinkButton>
        <LinkButton href={link('', { at: String(event.commandEnd) })}>The board then</LinkButton>
        <CopyButton text={receiptText(event)}>Receipt</CopyButton>
      </div>
    </div>
  );
}

interface RowProps {
  event: LedgerEvent;
  page: EventPage;
  onClose: () => void;
}

export function EventRow({ event, page, onClose }: RowProps): JSX.Element {
  const sentenceOf = useShowsPoints() ? eventSentence : plainSentence;
  const [open, setOpen] = useState(false);
  const Icon = ICONS.find(([start]) => event.type.startsWith(start))?.[1] ?? Gamepad2;
  return (
    <li>
      <details
        class="event"
        onToggle={({ currentTarget }) => {
          setOpen(currentTarget.open);
          if (!currentTarget.open) onClose();
        }}
      >
        <summary class="row">
          <span class="badge">
            <Icon />
          </span>
          <span class="grow">
            {sentenceOf(event, page)}
            <small>
              #{figure(event.position)} · {moment(event.at)}
            </small>
          </span>
          <ChevronDown />
        </summary>
        {open && <RawEvent event={event} />}
      </details>
    </li>
  );
}
