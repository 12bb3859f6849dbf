import { ClipboardPen } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { usePlayingAs } from '../data/use-playing-as.js';
import { TournamentInvitations } from '../tournaments/tournaments-screen.js';
import { Card } from '../ui/card.js';
import { SelectField } from '../ui/fields.js';
import { PageHead } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { Reports } from './reports.js';
import { ResultForm } from './result-form.js';

export function ResultsScreen(): JSX.Element {
  const { league, me, may } = useLeague();
  const isPlayer = me?.role === 'player';
  const player = usePlayingAs();
  const [kind = league.outsideGames[0]?.kind, setKind] = useState<string>();
  const [entered, setEntered] = useState(0);
  if (kind === undefined)
    return <Empty icon={ClipboardPen} title="This league takes no results of games played elsewhere" />;
  return (
    <div class="narrow stack">
      <PageHead title="Results" />
      {may.play && <Reports playerId={isPlayer ? (me.playerId ?? undefined) : undefined} />}
      {me?.playerId && <TournamentInvitations playerId={me.playerId} />}
      <Card title="Enter a result" lead={isPlayer ? 'The other side is asked to confirm it.' : undefined}>
        {league.outsideGames.length > 1 && (
          <SelectField
            label="Game"
            value={kind}
            options={league.outsideGames.map((game) => [game.kind, game.title])}
            onChange={setKind}
          />
        )}
        <Loaded query={player}>
          {(own) => (
            <ResultForm
              key={entered}
              kind={kind}
              given={[isPlayer && own ? [own] : [], []]}
              onDone={() => setEntered(entered + 1)}
            />
          )}
        </Loaded>
      </Card>
    </div>
  );
}
