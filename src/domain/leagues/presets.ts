import type { LeagueSettings } from './settings.js';

/** What a new league can start from. Each only fills settings in. */
export const PRESETS = {
  class: {
    title: 'A class',
    about: 'Games for points, with a daily top-up so that nobody is left out.',
    settings: { topUp: 20, maxBid: 50 },
  },
  club: {
    title: 'A club’s ladder',
    about: 'Ratings from games played elsewhere, and no bids.',
    settings: {
      games: [],
      outsideGames: [{ kind: 'chess', title: 'Chess' }],
      homeBoard: 'chess',
      turnSeconds: 3 * 24 * 60 * 60,
    },
  },
  contest: {
    title: 'A bot contest',
    about: 'Short turns, small bids, and a rating board first.',
    settings: {
      maxBid: 10,
      gamesPerDay: 1_000,
      topUp: 100,
      turnSeconds: 30,
      homeBoard: 'code-break',
    },
  },
  scores: {
    title: 'A game’s scores',
    about: 'Score boards for a game that runs elsewhere. Play is off, and players start from 0 points.',
    settings: { games: [], startingPoints: 0 },
  },
} satisfies Record<string, { title: string; about: string; settings: Partial<LeagueSettings> }>;

export type PresetName = keyof typeof PRESETS;

/** Against the computer it is pure chance, which no bot can be good at. */
const GAME_OF_CHANCE = 'rock-paper-scissors';

/** A contest's games depend on the `kinds` that the service runs, its operator's own among them. */
export function presetSettings(name: PresetName, kinds: { kind: string }[]): Partial<LeagueSettings> {
  const games = kinds.map(({ kind }) => kind).filter((kind) => kind !== GAME_OF_CHANCE);
  return { ...PRESETS[name].settings, ...(name === 'contest' && { games }) };
}
