import { Check, LockKeyhole, ShieldCheck, ShieldX, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { everyItem, type Game } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { Loaded } from '../ui/states.js';
import { checkFairness, type Seating, seatsChanged } from './fairness.js';
import { SaveProof } from './save-proof.js';
import { hasRulesOf, isDuel } from './sighting.js';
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

function Verdict({ game, seatings }: { game: Game; seatings?: Seating[] }): JSX.Element {
  const checks = useMemo(() => checkFairness(game, sightingOf(game.id), seatings), [game, seatings]);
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
          (isDuel(game)
            ? ' The game’s proof, or an audit, also checks each hand against its seal.'
            : ' Only the seed was checked, because this page does not have the game’s rules. An audit checks its draws and moves.')}
        {game.debug && ' This was a debug game, so organisers could see its secret.'}
      </p>
      <Hashes game={game} />
      <SaveProof gameId={game.id} />
    </section>
  );
}

/** Only the history can tell a nonce that was swapped from a seat that was left and taken again. */
function VerdictWithHistory({ game }: { game: Game }): JSX.Element {
  const { api } = useLeague();
  const seatings = useRead(
    'seatings',
    async () => {
      const bids = await collect(
        everyItem((paging) => api.events({ ...paging, gameId: game.id, type: 'BidPlaced' })),
      );
      return bids.map(({ data }) => data as Seating);
    },
    [game.id],
  );
  return <Loaded query={seatings}>{(taken) => <Verdict game={game} seatings={taken} />}</Loaded>;
}

export function FairnessCard({ game }: { game: Game }): JSX.Element {
  const isInDoubt = seatsChanged(game, sightingOf(game.id)).length > 0;
  return isInDoubt ? <VerdictWithHistory game={game} /> : <Verdict game={game} />;
}
