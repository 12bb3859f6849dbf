import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { GameRow } from '../play/game-row.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice } from '../ui/notice.js';
import { moment } from '../ui/words.js';
import { outcomeOf } from './outcome.js';

/** The reported results that wait for somebody's word: one player's, or everybody's. */
export function useReports(playerId: string | undefined, isWanted = true): Game[] {
  const { api, league } = useLeague();
  const isRead = isWanted && league.outsideGames.length > 0;
  const reports = useRead(
    'reports',
    async () => (isRead ? (await api.games({ status: 'reported', playerId })).items : []),
    [playerId, isRead],
    eventsOfType('ResultEntered', 'ResultConfirmed', 'GameCancelled'),
  );
  return reports.data ?? [];
}

/** What a report says, and when it was made. */
export function ReportText({ game }: { game: Game }): JSX.Element {
  const { api } = useLeague();
  const at = useRead(
    'time of report',
    async () => (await api.events({ gameId: game.id, limit: 1 })).items[0]?.at,
    [game.id],
  ).data;
  return <>{[outcomeOf(game), at && moment(at)].filter(Boolean).join(' · ')}</>;
}

export function Reports({ playerId }: { playerId?: string }): JSX.Element | null {
  const { api, link } = useLeague();
  const action = useAction();
  const reports = useReports(playerId);
  if (reports.length === 0) return null;
  return (
    <Card title="Results to confirm">
      <ErrorNotice error={action.error} />
      <ul class="rows reports">
        {reports.map((game) => (
          <GameRow key={game.id} game={game} state={<ReportText game={game} />}>
            <div class="actions">
              {(playerId === undefined || game.toMove.includes(playerId)) && (
                <Button
                  look="primary"
                  disabled={action.busy}
                  onClick={() => action.run(() => api.confirmResult(game.id))}
                >
                  Confirm
                </Button>
              )}
              <LinkButton href={link(`games/${game.id}`)}>See</LinkButton>
            </div>
          </GameRow>
        ))}
      </ul>
    </Card>
  );
}
