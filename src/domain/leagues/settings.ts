import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { exactly, flag, type JsonObject, matching, orNull, whole } from '../fields.js';
import { LIMITS, SLUG_PATTERN } from '../limits.js';

export interface Setting<Shape extends TSchema = TSchema> {
  shape: Shape;
  default: Static<Shape>;
  /** A value for the OpenAPI document, where the default is `null`. */
  example?: Static<Shape>;
  description: string;
}

const kind = matching(SLUG_PATTERN);
const maxItems = LIMITS.kindsOfGame;

function setting<Shape extends TSchema>(definition: Setting<Shape>): Setting<Shape> {
  return definition;
}

/** A league's events and routes follow from this table. A new setting needs a column, and a new version of both events. */
export const SETTINGS = {
  public: setting({ shape: flag, default: false, description: 'Whether it can be read with no key.' }),
  closed: setting({ shape: flag, default: false, description: 'A closed league takes no new bids.' }),
  startingPoints: setting({
    shape: whole(0, LIMITS.points),
    default: 100,
    description: "A new player's points.",
  }),
  turnSeconds: setting({
    shape: whole(1, LIMITS.turnSeconds),
    default: 24 * 60 * 60,
    description: 'The time for each turn.',
  }),
  selfRename: setting({ shape: flag, default: false, description: 'Whether players may rename themselves.' }),
  games: setting({
    shape: orNull(Type.Array(kind, { maxItems, uniqueItems: true }), 'a list of kinds of game'),
    default: null,
    example: ['code-break'],
    description: 'The kinds that may be opened. `null` is all, and `[]` turns play off.',
  }),
  outsideGames: setting({
    shape: Type.Array(exactly({ kind, title: Type.String({ minLength: 1, maxLength: 60 }) }), {
      maxItems,
      description:
        'a list of {kind, title}, each kind of a-z, 0-9 and -, and each title of 1 to 60 characters',
    }),
    default: [],
    description: 'Games played elsewhere, whose results may be entered.',
  }),
  maxBid: setting({
    shape: orNull(whole(1, LIMITS.bid), 'a whole number from 1 to 10^12'),
    default: null,
    example: 50,
    description: 'The largest bid.',
  }),
  gamesPerDay: setting({
    shape: orNull(whole(1, LIMITS.gamesPerDay), 'a whole number from 1 to 1,000'),
    default: null,
    example: 100,
    description: 'How many games a player may begin in any 24 hours.',
  }),
  topUp: setting({
    shape: orNull(whole(1, LIMITS.points), 'a whole number from 1 to 10^15'),
    default: null,
    example: 20,
    description: 'Once in any 24 hours, a player below this many points may go back up to it.',
  }),
  timeZone: setting({
    shape: Type.String({
      pattern: '^[A-Za-z][A-Za-z0-9_+/-]{0,63}$',
      description: 'UTC or an Area/City name, such as Europe/London',
    }),
    default: 'UTC',
    description: 'For dates in queries, and for the ends of repeating seasons.',
  }),
  homeBoard: setting({
    shape: Type.String({ pattern: SLUG_PATTERN.source, description: 'points, or a kind of game' }),
    default: 'points',
    description: 'The board that the page opens on, and that a gradebook follows.',
  }),
};

type Shapes = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['shape'] };
export type LeagueSettings = { [Name in keyof Shapes]: Static<Shapes[Name]> };

function eachSetting(valueOf: (setting: Setting, name: string) => unknown): JsonObject {
  return Object.fromEntries(
    Object.entries(SETTINGS).map(([name, setting]) => [name, valueOf(setting, name)]),
  );
}

/** The settings alone, each from `changes`, or else from `base`, or else its default. */
export function settingsOf(
  base: Partial<LeagueSettings>,
  changes: Partial<LeagueSettings> = {},
): LeagueSettings {
  const sources: JsonObject[] = [changes, base];
  return eachSetting((definition, name) => {
    const source = sources.find((given) => given[name] !== undefined);
    return source ? source[name] : definition.default;
  }) as LeagueSettings;
}

export const DEFAULT_SETTINGS = settingsOf({});

export const SETTINGS_SHAPE = exactly(eachSetting(({ shape }) => shape) as Shapes);
