import { defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, hex32, matching, whole } from '../fields.js';
import { SLUG_PATTERN } from '../limits.js';
import { Refusal } from '../refusal.js';
import { isScheduled } from '../schedules/records.js';
import { type League, leagueOf, type Snapshot } from '../state.js';
import { counted } from '../wording.js';

export const SnapshotTaken = defineEvent({
  type: 'SnapshotTaken',
  shape: exactly({
    label: matching(SLUG_PATTERN),
    position: whole(),
    players: whole(),
    openGames: whole(),
    sha256: hex32,
  }),
  refers: ({ label }) => ({ snapshots: [label] }),
  creates: 'snapshots',
  evolve: (state, snapshot) => state.snapshots.set(snapshot.label, snapshot),
  sentence({ label, players, openGames }) {
    const contents = `${counted(players, 'player')} and ${counted(openGames, 'open game')}`;
    return `The snapshot "${label}" was taken, of a board with ${contents}.`;
  },
});

export function isOfSeason({ season }: League, label: string): boolean {
  return (
    label === season?.label ||
    (season?.series !== undefined && /^(.*)-\d+$/.exec(label)?.[1] === season.series.stem)
  );
}

export function isReserved(league: League, label: string): boolean {
  return isOfSeason(league, label) || isScheduled(league, label);
}

/** `snapshot:latest` means the one of the highest position, unless a snapshot has this label. */
export const LATEST = 'latest';

const takeSnapshot = defineCommand<{ type: 'TakeSnapshot'; snapshot: Snapshot }>({
  type: 'TakeSnapshot',
  givenBy: 'organiser',
  alsoBy: 'auditor',
  needs: ({ snapshot }) => ({ snapshots: [snapshot.label] }),
  *decide(state, { snapshot }) {
    if (state.snapshots.get(snapshot.label) ?? isReserved(leagueOf(state), snapshot.label)) {
      throw new Refusal(
        'snapshot-exists',
        `The label ${snapshot.label} is taken, or kept for a season or a schedule. Choose another label.`,
      );
    }
    yield SnapshotTaken.of(snapshot);
  },
  beginsWith: [SnapshotTaken.type],
  recognise: ([first]) => (first.actor === 'system' ? undefined : { snapshot: first.data as Snapshot }),
});

export const SNAPSHOTS = { events: [SnapshotTaken], commands: [takeSnapshot] };
