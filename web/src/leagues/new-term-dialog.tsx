import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  everyItem,
  type FileOptions,
  isRefusal,
  type PlayerDetails,
  type Progress,
} from '../../../src/client/index.js';
import { settingsOf } from '../../../src/domain/leagues/settings.js';
import { hasPlainName } from '../../../src/domain/leagues/time-zones.js';
import { addressOf, goingOnFromHere } from '../data/address.js';
import { collect } from '../data/collect.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { recall, remember } from '../data/memory.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { ProgressBar } from '../ui/progress-bar.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { deviceTimeZone } from './time-zones.js';
import { TitleFields } from './title-fields.js';

/** Even with the longest names, ids and groups, this many stay within the limit of one import. */
const NAMES_AT_A_TIME = 5_000;

function columnsOf(players: PlayerDetails[]): FileOptions {
  return {
    nameColumn: 'name',
    idColumn: players.some(({ externalId }) => externalId) ? 'externalId' : undefined,
    groupColumn: players.some(({ group }) => group) ? 'group' : undefined,
  };
}

export function NewTermDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { service, api, league, scoreBoards } = useLeague();
  const showsPoints = useShowsPoints();
  const [progress, setProgress] = useState<Progress>();
  const note = `new-term:${league.slug}`;
  const [unfinished] = useState(() => recall(note));

  /** It takes up only a league that an earlier try in this browser began. Any other is somebody else's. */
  async function createOrTakeUp(slug: string, title: string | undefined): Promise<void> {
    // An older league may have a zone that can no longer be chosen.
    const timeZone = hasPlainName(league.timeZone) ? league.timeZone : deviceTimeZone();
    // Score boards stay behind, so the new league cannot open on one.
    const homeBoard = scoreBoards.some(({ board }) => board === league.homeBoard)
      ? undefined
      : league.homeBoard;
    const settings = { ...settingsOf(league), closed: undefined, title, timeZone, homeBoard };
    const exists = await service
      .league(slug)
      .get()
      .then(
        () => true,
        (error: unknown) => {
          if (isRefusal(error, 'league-not-found')) return false;
          throw error;
        },
      );
    if (exists && slug === recall(note)) return;
    // Noted first, since the page may be gone before the answer comes.
    if (!exists) remember(note, slug);
    try {
      await service.createLeague({ slug, ...settings });
    } catch (error) {
      if (!exists && isRefusal(error, 'league-exists', 'invalid-request')) remember(note, undefined);
      throw error;
    }
  }

  async function start(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const slug = entries.text('slug');
    const players = await collect(everyItem((paging) => api.players(paging)));
    await createOrTakeUp(slug, entries.text('title').trim() || undefined);
    for (let done = 0; done < players.length; done += NAMES_AT_A_TIME) {
      setProgress({ done, total: players.length });
      const file = players
        .slice(done, done + NAMES_AT_A_TIME)
        .map(({ name, externalId, group }) => ({ name, externalId: externalId ?? '', group: group ?? '' }));
      await service.league(slug).importPlayers(new TextEncoder().encode(JSON.stringify(file)), {
        ...columnsOf(file),
        skipExisting: true,
      });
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
        {showsPoints && ` from ${counted(league.startingPoints, 'point')}`}.
      </p>
      {unfinished && (
        <Notice>{unfinished} was begun, but not finished. Start it again to go on from there.</Notice>
      )}
      <TitleFields example="Spring term" slug={unfinished} />
      {!league.closed && <CheckField label={`Close ${league.slug}`} name="close" defaultChecked />}
      {progress && <ProgressBar label="Names" {...progress} />}
    </FormDialog>
  );
}
