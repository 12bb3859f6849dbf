import { CloudOff, type LucideIcon, RotateCw, SearchX } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { PlayledgerError } from '../../../src/client/index.js';
import { isTransient } from '../../../src/client/transport.js';
import { LeagueContext } from '../data/league.js';
import type { Read } from '../data/use-read.js';
import { Button, LinkButton } from './button.js';
import { messageOf } from './words.js';

export function Empty(props: { icon: LucideIcon; title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <span class="empty-icon">
        <props.icon />
      </span>
      <p class="empty-title">{props.title}</p>
      {props.children}
    </div>
  );
}

export function Loading({ rows = 4 }: { rows?: number }): JSX.Element {
  return (
    <div class="loading" role="status" aria-label="Loading">
      {Array.from({ length: rows }, (_, row) => (
        <span key={row} />
      ))}
    </div>
  );
}

export function Failed({ error, retry }: { error: unknown; retry: () => void }): JSX.Element {
  const away = isTransient(error);
  const board = useContext(LeagueContext)?.link() ?? '#/';
  // Asking again would get the same refusal.
  const isRefused = error instanceof PlayledgerError && !away && error.status < 500;
  return (
    <div role="alert">
      <Empty
        icon={away ? CloudOff : SearchX}
        title={away ? 'The service is not answering' : 'This cannot be shown'}
      >
        <p>{messageOf(error)}</p>
        {isRefused ? (
          <LinkButton href={board}>Go to the leaderboard</LinkButton>
        ) : (
          <Button icon={RotateCw} onClick={retry}>
            Try again
          </Button>
        )}
      </Empty>
    </div>
  );
}

interface LoadedProps<T> {
  query: Read<T>;
  rows?: number;
  children: (data: T) => ComponentChildren;
}

export function Loaded<T>({ query, rows, children }: LoadedProps<T>): JSX.Element {
  if (query.error !== undefined) return <Failed error={query.error} retry={query.reload} />;
  if (query.data === undefined) return <Loading rows={rows} />;
  return <>{children(query.data)}</>;
}
