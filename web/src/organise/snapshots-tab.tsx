import { ChevronRight, Flag, GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { useSnapshots } from '../board/use-snapshots.js';
import { useLeague } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, figure, moment } from '../ui/words.js';
import { SchedulesCard } from './schedules-card.js';
import { TakeSnapshotCard } from './take-snapshot-card.js';

export function SnapshotsTab(): JSX.Element {
  const { scoresOnly, link } = useLeague();
  const snapshots = useSnapshots();

  return (
    <div class="split aside-first">
      <div class="stack">
        <TakeSnapshotCard />
        <SchedulesCard />
      </div>
      <Card
        title="Snapshots"
        aside={
          !scoresOnly && (
            <LinkButton icon={GitCompareArrows} href={link('changes')}>
              Compare
            </LinkButton>
          )
        }
      >
        <Loaded query={snapshots}>
          {(all) =>
            all.length === 0 ? (
              <Empty icon={Flag} title="No snapshots yet" />
            ) : (
              <ul class="rows">
                {all.map(({ label, position, at, scheduledFor, players, openGames }) => (
                  <li key={label}>
                    <a class="row" href={link('', { at: `snapshot:${label}` })}>
                      <span class="badge">
                        <Flag />
                      </span>
                      <span class="grow">
                        <b>{label}</b>
                        <small>
                          {at && `${moment(scheduledFor ?? at)} · `}Event {figure(position)} ·{' '}
                          {counted(players, 'player')}
                          {openGames > 0 && ` · ${counted(openGames, 'open game')}`}
                        </small>
                      </span>
                      <ChevronRight />
                    </a>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}
