import { Coins } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Player } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { counted, moment } from '../ui/words.js';
import { useNextTopUp } from './use-next-top-up.js';

export function TopUpOffer({ player }: { player: Player }): JSX.Element | null {
  const { api, league } = useLeague();
  const action = useAction();
  const nextAt = useNextTopUp();
  if (league.topUp === null || league.closed || player.points >= league.topUp) return null;
  if (nextAt !== null)
    return nextAt ? <Notice>You have had your top-up. The next is from {moment(nextAt)}.</Notice> : null;
  return (
    <Card
      title="Running low?"
      lead="You may top up once in any 24 hours."
      aside={
        <Button
          look="primary"
          icon={Coins}
          busy={action.busy}
          onClick={() => action.run(() => api.topUp(player.id))}
        >
          Top up to {counted(league.topUp, 'point')}
        </Button>
      }
    >
      <ErrorNotice error={action.error} />
    </Card>
  );
}
