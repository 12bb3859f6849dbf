import { type Static, type TObject, type TSchema, Type } from '@sinclair/typebox';
import { exactly, flag, isSameJson, type JsonObject, matching, orNull, whole } from './fields.js';
import { LIMITS, SLUG_PATTERN } from './limits.js';

export interface Setting<Shape extends TSchema = TSchema> {
  shape: Shape;
  default: Static<Shape>;
  /** For the OpenAPI document, where the default is `null`. */
  example?: Static<Shape>;
  /** The version of `LeagueCreated` and `LeagueConfigured` that first has it. A new setting takes the next. */
  since: number;
  description: string;
}

const kind = matching(SLUG_PATTERN);
const maxItems = LIMITS.kindsOfGame;

function setting<Shape extends TSchema>(definition: Setting<Shape>): Setting<Shape> {
  return definition;
}

/** A league's events, its view, its routes and their OpenAPI all follow from this table. */
export const SETTINGS = {
  public: setting({
    shape: flag,
    default: false,
    since: 1,
    description: 'Whether it can be read with no key.',
  }),
  closed: setting({
    shape: flag,
    default: false,
    since: 1,
    description: 'A closed league takes no new bids.',
  }),
  startingPoints: setting({
    shape: whole(0, LIMITS.points),
    default: 100,
    since: 1,
    description: "A new player's points.",
  }),
  turnSeconds: setting({
    shape: whole(1, LIMITS.turnSeconds),
    default: 24 * 60 * 60,
    since: 1,
    description: 'The time for each turn.',
  }),
  selfRename: setting({
    shape: flag,
    default: false,
    since: 2,
    description: 'Whether players may rename themselves.',
  }),
  games: setting({
    shape: orNull(Type.Array(kind, { maxItems, uniqueItems: true }), 'a list of kinds of game'),
    default: null,
    since: 2,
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
    since: 2,
    description: 'Games played elsewhere, whose results may be entered.',
  }),
  maxBid: setting({
    shape: orNull(whole(1, LIMITS.bid), 'a whole number from 1 to 10^12'),
    default: null,
    since: 2,
    example: 50,
    description: 'The largest bid.',
  }),
  gamesPerDay: setting({
    shape: orNull(whole(1, LIMITS.gamesPerDay), 'a whole number from 1 to 1,000'),
    default: null,
    since: 2,
    example: 100,
    description: 'How many games a player may begin in any 24 hours.',
  }),
  topUp: setting({
    shape: orNull(whole(1, LIMITS.points), 'a whole number from 1 to 10^15'),
    default: null,
    since: 2,
    example: 20,
    description: 'Once in any 24 hours, a player below this many points may go back up to it.',
  }),
  timeZone: setting({
    shape: Type.String({
      pattern: '^[A-Za-z][A-Za-z0-9_+/-]{0,63}$',
      description: 'an IANA name, such as Europe/Berlin',
    }),
    default: 'UTC',
    since: 2,
    description: 'For dates in queries, and for the ends of repeating seasons.',
  }),
  homeBoard: setting({
    shape: Type.String({ pattern: SLUG_PATTERN.source, description: 'points, or a kind of game' }),
    default: 'points',
    since: 2,
    description: 'The board that the page opens on.',
  }),
};

type Shapes = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['shape'] };
export type LeagueSettings = { [Name in keyof Shapes]: Static<Shapes[Name]> };

function mapped<T>(
  settings: [string, Setting][],
  valueOf: (setting: Setting, name: string) => T,
): Record<string, T> {
  return Object.fromEntries(settings.map(([name, definition]) => [name, valueOf(definition, name)]));
}

/** The settings alone, each from `changes`, or else from `base`, or else its default. */
export function settingsOf(
  base: Partial<LeagueSettings>,
  changes: Partial<LeagueSettings> = {},
): LeagueSettings {
  const sources: JsonObject[] = [changes, base];
  return mapped(Object.entries(SETTINGS), (definition, name) => {
    const source = sources.find((given) => given[name] !== undefined);
    return source ? source[name] : definition.default;
  }) as LeagueSettings;
}

export const DEFAULT_SETTINGS = settingsOf({});

interface OlderSettings {
  shape: TObject;
  upcast(data: JsonObject): LeagueSettings;
  downcast(data: LeagueSettings): JsonObject | undefined;
}

/** Each version of a settings event. An older one says the same, so long as the later settings have their defaults. */
export function settingsVersions(table: Record<string, Setting> = SETTINGS): {
  shape: TObject<Shapes>;
  older: OlderSettings[];
} {
  const all = Object.entries(table);
  const upTo = (version: number): [string, Setting][] => all.filter(([, { since }]) => since <= version);
  const shapeAt = (version: number): TObject => exactly(mapped(upTo(version), ({ shape }) => shape));
  const latest = Math.max(...all.map(([, { since }]) => since));
  const upcast = (data: JsonObject): LeagueSettings =>
    ({ ...mapped(all, (definition) => definition.default), ...data }) as LeagueSettings;
  const older = Array.from({ length: latest - 1 }, (_, index) => ({
    shape: shapeAt(index + 1),
    upcast,
    downcast(data: JsonObject): JsonObject | undefined {
      const kept = mapped(upTo(index + 1), (_definition, name) => data[name]);
      return isSameJson(upcast(kept), data) ? kept : undefined;
    },
  }));
  return { shape: shapeAt(latest) as unknown as TObject<Shapes>, older };
}

/** Those that came after the first release, and are not at their defaults. */
export function laterSettings(settings: LeagueSettings): JsonObject {
  const all: JsonObject = { ...settings };
  const later = Object.entries(SETTINGS).filter(
    ([name, { since, default: usual }]) => since > 1 && !isSameJson(all[name], usual),
  );
  return mapped(later, (_definition, name) => all[name]);
}
