import { defineCommand } from './command.js';
import { defineEvent } from './event.js';
import { isSameJson } from './fields.js';
import { Refusal } from './refusal.js';
import { type LeagueSettings, settingsOf, settingsVersions } from './settings.js';
import { leagueOf, THE_LEAGUE } from './state.js';
import { counted, duration } from './wording.js';

function settingsText(league: LeagueSettings): string {
  const access = `${league.public ? 'public' : 'private'} and ${league.closed ? 'closed to' : 'open for'} bids`;
  const start = `players start with ${counted(league.startingPoints, 'point')}`;
  return `it is ${access}, ${start}, and a turn may take ${duration(league.turnSeconds)}`;
}

const LeagueCreated = defineEvent({
  type: 'LeagueCreated',
  ...settingsVersions(),
  evolve: (state, settings) => state.league.set(THE_LEAGUE, { ...settings, erasures: 0 }),
  sentence: (settings) => `The league was created: ${settingsText(settings)}.`,
});

const LeagueConfigured = defineEvent({
  type: 'LeagueConfigured',
  ...settingsVersions(),
  evolve: (state, settings) => state.league.set(THE_LEAGUE, { ...leagueOf(state), ...settings }),
  sentence: (settings) => `The league's settings were changed: ${settingsText(settings)}.`,
});

const createLeague = defineCommand<{ type: 'CreateLeague'; settings: Partial<LeagueSettings> }>({
  type: 'CreateLeague',
  givenBy: 'operator',
  creates: 'league',
  *decide(state, { settings }) {
    if (state.league.get(THE_LEAGUE)) {
      throw new Refusal('league-exists', 'A league with this slug exists already. Choose another slug.');
    }
    yield LeagueCreated.of(settingsOf(settings));
  },
  beginsWith: [LeagueCreated.type],
  recognise: ([first]) => ({ settings: first.data }),
});

const configureLeague = defineCommand<{ type: 'ConfigureLeague'; settings: Partial<LeagueSettings> }>({
  type: 'ConfigureLeague',
  givenBy: 'organiser',
  *decide(state, { settings }) {
    const before = settingsOf(leagueOf(state));
    const after = settingsOf(before, settings);
    if (!isSameJson(after, before)) yield LeagueConfigured.of(after);
  },
  beginsWith: [LeagueConfigured.type],
  recognise: ([first]) => ({ settings: first.data }),
});

export const LEAGUES = {
  events: [LeagueCreated, LeagueConfigured],
  commands: [createLeague, configureLeague],
};
