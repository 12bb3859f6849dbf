import { useState } from 'preact/hooks';
import type { LeagueSettings } from '../../../src/client/index.js';
import { settingsOf } from '../../../src/domain/leagues/settings.js';
import { fingerprintOf } from '../data/session.js';
import { slugOf } from '../ui/slug.js';
import { SECONDS_IN, TIME_UNITS, type TimeUnit } from '../ui/words.js';

/** The settings as their fields hold them. A turn's length and unit mean nothing apart, so they are one edit. */
interface Typed extends Omit<LeagueSettings, 'closed' | 'startingPoints' | 'turnSeconds'> {
  startingPoints: string;
  turn: { length: string; unit: TimeUnit };
  /** The title of a game played elsewhere that is typed, and not yet in the list. */
  newGame: string;
}

export interface SettingsDraft {
  shown: Typed;
  edit: (edits: Partial<Typed>) => void;
  /** Only what was edited here, so that saving undoes nobody else's change. */
  changes: Partial<Omit<LeagueSettings, 'closed'>>;
  /** Drops the edits, unless more were made meanwhile. */
  onSaved: () => void;
}

function typedOf(settings: LeagueSettings): Typed {
  const { closed, turnSeconds, ...others } = settingsOf(settings);
  const unit = TIME_UNITS.find((name) => settings.turnSeconds % SECONDS_IN[name] === 0) ?? 'second';
  return {
    ...others,
    newGame: '',
    startingPoints: String(settings.startingPoints),
    turn: { length: String(settings.turnSeconds / SECONDS_IN[unit]), unit },
  };
}

export function withNewGame({ outsideGames, newGame }: Typed): Typed['outsideGames'] {
  const title = newGame.trim();
  return [...outsideGames, { kind: slugOf(title) || `game-${fingerprintOf(title).slice(0, 8)}`, title }];
}

/** A field follows `settings` until it is edited, and again once the edit is taken back. */
export function useSettingsDraft(settings: LeagueSettings): SettingsDraft {
  const [edits, setEdits] = useState<Partial<Typed>>({});
  const stored = typedOf(settings);
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(stored[name as keyof Typed]);
  const { startingPoints, turn, newGame, ...others } = edits;
  const shown = { ...stored, ...edits };
  return {
    shown,
    edit: (more) => setEdits(Object.fromEntries(Object.entries({ ...edits, ...more }).filter(differs))),
    changes: {
      ...others,
      ...(newGame?.trim() && { outsideGames: withNewGame(shown) }),
      startingPoints: startingPoints === undefined ? undefined : Number(startingPoints),
      turnSeconds: turn && Number(turn.length) * SECONDS_IN[turn.unit],
    },
    onSaved: () => setEdits((latest) => (latest === edits ? {} : latest)),
  };
}
