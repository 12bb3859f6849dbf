import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { everyItem, isRefusal, type Progress } from '../../../src/client/index.js';
import { playersTxtEntry } from '../../../src/formats/players-txt.js';
import { addressOf, goingOnFromHere } from '../data/address.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { recall, remember } from '../data/memory.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, SlugField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { ProgressBar } from '../ui/progress-bar.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';

/** Even of the longest names, this many stay within the limit of one import. */
const NAMES_AT_A_TIME = 20_000;

export function NewTermDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { service, api, league } = useLeague();
  const [progress, setProgress] = useState<Progress>();
  const { startingPoints, turnSeconds } = league;
  const note = `new-term:${league.slug}`;
  const [unfinished] = useState(() => recall(note));

  /** An earlier try may have made it: one that this browser noted, or any that got no further than making it. */
  async function createOrTakeUp(slug: string): Promise<void> {
    const settings = { public: league.public, startingPoints, turnSeconds };
    try {
      await service.createLeague({ slug, ...settings });
    } catch (error) {
      if (!isRefusal(error, 'league-exists') || slug === league.slug) throw error;
      if (slug === recall(note)) return;
      const existing = service.league(slug);
      if ((await existing.get()).head.position > 1) throw error;
      await existing.configure(settings);
    }
    remember(note, slug);
  }

  async function start(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const slug = entries.text('slug');
    const players = await collect(everyItem((paging) => api.players(paging)));
    await createOrTakeUp(slug);
    for (let done = 0; done < players.length; done += NAMES_AT_A_TIME) {
      setProgress({ done, total: players.length });
      const file = players
        .slice(done, done + NAMES_AT_A_TIME)
        .map(({ name }) =>
          playersTxtEntry({ name, played: 0, won: 0, lost: 0, tied: 0, points: startingPoints }),
        );
      await service
        .league(slug)
        .importPlayers(new TextEncoder().encode(file.join('')), { skipExisting: true });
    }
    if (entries.ticked('close')) await api.configure({ closed: true });
    remember(note, undefined);
    toast(`${slug} has begun. Its players need new sign-in links.`);
    goOn(addressOf(slug));
  }

  return (
    <FormDialog title="Start a new term" confirm="Start the term" onSubmit={start} onClose={onClose}>
      <p>
        A new league with these settings and the same {counted(league.players, 'name')}, each starting again
        from {counted(league.startingPoints, 'point')}.
      </p>
      {unfinished && (
        <Notice>{unfinished} was begun, but not finished. Start it again to go on from there.</Notice>
      )}
      <SlugField
        label="Name of the new league"
        name="slug"
        defaultValue={unfinished}
        placeholder="spring-term"
      />
      {!league.closed && <CheckField label={`Close ${league.slug}`} name="close" defaultChecked />}
      {progress && <ProgressBar label="Names" {...progress} />}
    </FormDialog>
  );
}
