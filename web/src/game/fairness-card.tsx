import { Check, LockKeyhole, ShieldCheck, ShieldX, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Game } from '../../../src/client/index.js';
import { checkFairness, hasRulesOf } from './fairness.js';
import { sightingOf } from './witness.js';

function Hashes({ game }: { game: Game }): JSX.Element {
  return (
    <dl class="hashes">
      <dt>Commitment</dt>
      <dd>{sightingOf(game.id)?.commitment ?? game.commitment}</dd>
      {game.seed && (
        <>
          <dt>Seed</dt>
          <dd>{game.seed}</dd>
        </>
      )}
    </dl>
  );
}

export function SealedCard({ game }: { game: Game }): JSX.Element {
  return (
    <section class="card fairness stack" aria-label="Fair play">
      <h2>
        <LockKeyhole /> The luck is sealed
      </h2>
      <p class="muted">
        A secret seed was fixed before the first move. When the game ends, your browser checks that it was not
        changed.
      </p>
      <Hashes game={game} />
    </section>
  );
}

export function FairnessCard({ game }: { game: Game }): JSX.Element {
  const checks = useMemo(() => checkFairness(game, sightingOf(game.id)), [game]);
  const fair = checks.every(({ ok }) => ok);
  const isSeedOnly = !hasRulesOf(game);
  const verdict = isSeedOnly ? 'The seed was not changed' : 'This game was fair';
  return (
    <section class={`card fairness stack ${fair ? 'fair' : 'unfair'}`} aria-label="Fair play">
      <h2>
        {fair ? <ShieldCheck /> : <ShieldX />} {fair ? verdict : 'This game failed the check'}
      </h2>
      <ul class="checks">
        {checks.map(({ ok, claim }) => (
          <li key={claim} class={ok ? 'passed' : 'failed'}>
            {ok ? <Check /> : <X />}
            <span>
              {!ok && <b>Not true: </b>}
              {claim}
            </span>
          </li>
        ))}
      </ul>
      <p class="muted">
        {fair
          ? 'Worked out in this browser, not by the service.'
          : 'Keep the values below, and show them to an auditor.'}
        {isSeedOnly &&
          ' Only the seed was checked, because this page does not have the game’s rules. An audit checks its draws and moves.'}
        {game.debug && ' This was a debug game, so organisers could see its secret.'}
      </p>
      <Hashes game={game} />
    </section>
  );
}
