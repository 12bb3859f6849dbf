import type { JSX } from 'preact';

export function Figures({ figures }: { figures: Record<string, string> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
