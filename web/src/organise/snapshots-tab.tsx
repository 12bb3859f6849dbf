import { ChevronRight, Flag, GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { useSnapshots } from '../board/use-snapshots.js';
import { useLeague } from '../data/league.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { SlugField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { Empty, Loaded } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { counted, figure, moment } from '../ui/words.js';

export function SnapshotsTab(): JSX.Element {
  const { api, scoresOnly, link } = useLeague();
  const snapshots = useSnapshots();

  async function take(entries: Entries): Promise<void> {
    const { label } = await api.takeSnapshot({ label: entries.text('label') });
    entries.reset();
    toast(`The snapshot ${label} was taken.`);
  }

  return (
    <div class="split aside-first">
      <Card
        title="Take a snapshot"
        lead="It gives the board as it stands a label, and a mark on the time slider."
      >
        <Form
          onSubmit={take}
          footer={({ busy }) => (
            <Button submit look="primary" icon={Flag} busy={busy}>
              Take the snapshot
            </Button>
          )}
        >
          <SlugField
            label="Label"
            hint="It can never be erased, so leave names out."
            name="label"
            placeholder="week-1"
          />
        </Form>
      </Card>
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
                {all.map(({ label, position, at, players, openGames }) => (
                  <li key={label}>
                    <a class="row" href={link('', { at: `snapshot:${label}` })}>
                      <span class="badge">
                        <Flag />
                      </span>
                      <span class="grow">
                        <b>{label}</b>
                        <small>
                          {at && `${moment(at)} · `}Event {figure(position)} · {counted(players, 'player')}
                          {!scoresOnly && ` · ${counted(openGames, 'open game')}`}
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
