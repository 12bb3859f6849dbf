import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

interface CardProps {
  title: string;
  lead?: ComponentChildren;
  /** Shown beside the title. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, lead, aside, children }: CardProps): JSX.Element {
  const id = useId();
  return (
    <section class="card stack" aria-labelledby={id}>
      <div class="card-head">
        <div>
          <h2 id={id}>{title}</h2>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}
