import { Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand, type Recorded } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, hex32, isSameJson, type JsonObject } from '../fields.js';
import { Refusal } from '../refusal.js';
import { changeLeague, leagueOf, type LeagueState, THE_LEAGUE } from '../state.js';
import { counted, duration, oneLine } from '../wording.js';
import { checkSettings } from './settings-check.js';
import { DEFAULT_SETTINGS, type LeagueSettings, SETTINGS_SHAPE, settingsOf } from './settings.js';

const ALWAYS_SAID = ['public', 'closed', 'startingPoints', 'turnSeconds'];

function settingsText(league: LeagueSettings): string {
  const access = `${league.public ? 'public' : 'private'} and ${league.closed ? 'closed to' : 'open for'} bids`;
  const start = `players start with ${counted(league.startingPoints, 'point')}`;
  const others = Object.entries(settingsOf(league))
    .filter(
      ([name, value]) =>
        !ALWAYS_SAID.includes(name) && !isSameJson(value, (DEFAULT_SETTINGS as JsonObject)[name]),
    )
    .map(([name, value]) => `; ${name} is ${oneLine(JSON.stringify(value))}`);
  return `it is ${access}, ${start}, and a turn may take ${duration(league.turnSeconds)}${others.join('')}`;
}

const LeagueCreated = defineEvent({
  type: 'LeagueCreated',
  shape: SETTINGS_SHAPE,
  evolve: (state, settings) => state.league.set(THE_LEAGUE, { ...settings, erasures: 0 }),
  sentence: (settings) => `The league was created: ${settingsText(settings)}.`,
});

const LeagueConfigured = defineEvent({
  type: 'LeagueConfigured',
  shape: SETTINGS_SHAPE,
  evolve: (state, settings) => changeLeague(state, settings),
  sentence: (settings) => `The league's settings were changed: ${settingsText(settings)}.`,
});

const LeagueTitled = defineEvent({
  type: 'LeagueTitled',
  shape: exactly({ titleDigest: Type.Optional(hex32) }),
  texts: ({ titleDigest }) => [{ is: 'name', digest: titleDigest }],
  evolve: (state, { titleDigest = '' }) => changeLeague(state, { title: state.texts.get(titleDigest) }),
  sentence: ({ titleDigest }, { texts }) =>
    titleDigest === undefined
      ? "The league's title was taken off."
      : `The league was given the title "${oneLine(texts[titleDigest] ?? '')}".`,
});

export interface Configuration {
  settings: Partial<LeagueSettings>;
  /** `null` takes the title off. */
  titleDigest?: string | null;
}

function* retitle(state: LeagueState, { titleDigest }: Configuration, { replay }: Context): Decision {
  const isSame = !replay && leagueOf(state).title === state.texts.get(titleDigest ?? '');
  if (titleDigest !== undefined && !isSame) yield LeagueTitled.of({ titleDigest: titleDigest ?? undefined });
}

function configurationOf(events: Recorded): Configuration {
  const titled = LeagueTitled.dataOf(events.at(-1));
  return {
    settings: events[0].type === LeagueTitled.type ? {} : events[0].data,
    titleDigest: titled && (titled.titleDigest ?? null),
  };
}

const createLeague = defineCommand<{ type: 'CreateLeague' } & Configuration>({
  type: 'CreateLeague',
  givenBy: 'operator',
  creates: 'league',
  *decide(state, command, context) {
    if (state.league.get(THE_LEAGUE)) {
      throw new Refusal('league-exists', 'A league with this slug exists already. Choose another slug.');
    }
    if (!context.replay) checkSettings(command.settings, DEFAULT_SETTINGS, context.games);
    yield LeagueCreated.of(settingsOf(command.settings));
    yield* retitle(state, command, context);
  },
  beginsWith: [LeagueCreated.type],
  recognise: configurationOf,
});

const configureLeague = defineCommand<{ type: 'ConfigureLeague' } & Configuration>({
  type: 'ConfigureLeague',
  givenBy: 'organiser',
  needs: ({ settings: { homeBoard, outsideGames = [] } }) => ({
    scoreBoards: outsideGames.map(({ kind }) => kind).concat(homeBoard ?? []),
  }),
  *decide(state, command, context) {
    const before = settingsOf(leagueOf(state));
    const after = settingsOf(before, command.settings);
    const isScoreBoard = (label: string): boolean => state.scoreBoards.get(label) !== undefined;
    if (!context.replay) checkSettings(command.settings, before, context.games, isScoreBoard);
    if (!isSameJson(after, before)) yield LeagueConfigured.of(after);
    yield* retitle(state, command, context);
  },
  beginsWith: [LeagueConfigured.type, LeagueTitled.type],
  recognise: configurationOf,
});

export const LEAGUES = {
  events: [LeagueCreated, LeagueConfigured, LeagueTitled],
  commands: [createLeague, configureLeague],
};
