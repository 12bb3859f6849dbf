import { EVENT_TYPES, KEY_ROLES } from '../rules/events.js';
import { GAME_KINDS } from '../rules/games/index.js';
import { HANDS } from '../rules/games/rock-paper-scissors.js';
import { GAME_STATUSES } from '../rules/state.js';

/** The OpenAPI schemas of the answers. A test checks real answers against them. */
export interface Schema {
  example?: unknown;
  [keyword: string]: unknown;
}

const text = (example: string, description?: string): Schema => ({ type: 'string', example, description });
const integer = (example: number, description?: string): Schema => ({
  type: 'integer',
  example,
  description,
});
const flag = (example: boolean): Schema => ({ type: 'boolean', example });
const choice = (values: readonly string[], example = values[0]): Schema => ({
  type: 'string',
  enum: values,
  example,
});
const list = (items: Schema): Schema => ({ type: 'array', items, example: [items.example] });
const nullable = (schema: Schema): Schema => ({ ...schema, nullable: true });
const textMap = (description: string): Schema => ({
  type: 'object',
  additionalProperties: { type: 'string' },
  description,
  example: {},
});

type Fields = Record<string, Schema>;

function object(required: Fields, optional: Fields = {}): Schema {
  const example = Object.fromEntries(Object.entries(required).map(([name, field]) => [name, field.example]));
  const names = Object.keys(required);
  return { type: 'object', required: names, properties: { ...required, ...optional }, example };
}

export function ref(name: keyof typeof COMPONENTS): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

const id = { ...text('0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60'), format: 'uuid' };
const hash = text('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
const instant = { ...text('2026-12-25T10:00:00.000Z'), format: 'date-time' };
const position = integer(12);
const receipt = object({ position, hash });
const tally = {
  played: integer(16),
  won: integer(13),
  lost: integer(2),
  tied: integer(1),
  points: integer(105),
};
const boardRow = {
  id,
  name: text('Lisa Smith'),
  rank: integer(1),
  ...tally,
  winRate: { type: 'number', example: 81.2 },
};
const fieldError = object({ field: text('bid'), message: text('bid is required.') });
const lineError = object({
  line: integer(2),
  message: text('Won, lost and tied do not add up to played.'),
});

const seat = object(
  { playerId: id, name: text('Lisa Smith'), forfeited: flag(false) },
  {
    letters: text('rliaeha', 'The rack, in Word Zap.'),
    nonce: text('', 'In Word Zap.'),
    result: choice(['win', 'loss', 'tie']),
    delta: integer(30, 'The points won or lost.'),
    points: integer(135, 'The new total.'),
  },
);

const move: Schema = {
  oneOf: [
    object({ hand: choice(HANDS), computerHand: choice(HANDS) }),
    object({ guess: text('123'), correct: integer(0), misplaced: integer(2) }),
    object({ playerId: id, word: text('hair') }),
    object({ playerId: id, letter: text('e') }),
  ],
  example: { guess: '123', correct: 0, misplaced: 2 },
};

export const COMPONENTS = {
  Receipt: receipt,
  Me: object({
    role: choice(['admin', ...KEY_ROLES], 'player'),
    league: nullable(text('main')),
    playerId: nullable(id),
    publicUrl: text('http://127.0.0.1:3000'),
  }),
  League: object({
    slug: text('main'),
    public: flag(false),
    closed: flag(false),
    startingPoints: integer(100),
    turnSeconds: integer(86400),
    players: integer(3),
    head: receipt,
  }),
  Key: object(
    { id, role: choice(KEY_ROLES) },
    { playerId: id, key: text('pl_main_…', 'Shown once, when issued.') },
  ),
  Player: object(
    {
      ...boardRow,
      summary: text('Lisa Smith has 105 points and a winning rate of 81.2%.'),
    },
    { available: integer(105, 'Points less the bids of open games. A past board leaves it out.') },
  ),
  ExportedBoard: object({ league: text('main'), position, players: list(object(boardRow)) }),
  Game: object(
    {
      id,
      kind: choice(GAME_KINDS, 'code-break'),
      status: choice(GAME_STATUSES, 'playing'),
      bid: integer(30),
      commitment: hash,
      debug: flag(false),
      capacity: integer(1),
      turn: integer(2, 'The number of the next move, from 1; 0 while waiting.'),
      turnOf: nullable(id),
      deadline: nullable(instant),
      seats: list(seat),
      moves: list(move),
    },
    {
      dictionary: choice(['english', 'none']),
      secret: text('216', 'Once the game is over, or to an organiser in a debug game.'),
      seed: { ...hash, description: 'Once the game is over.' },
    },
  ),
  Event: object({
    league: text('main'),
    position,
    commandEnd: position,
    at: instant,
    actor: text('admin'),
    type: choice(EVENT_TYPES, 'PlayerRemoved'),
    version: integer(1),
    data: { type: 'object', example: { playerId: id.example } },
    hash,
  }),
  StatementLine: object(
    {
      position,
      at: instant,
      reason: choice(['opening', 'game', 'void', 'correction']),
      delta: integer(100),
      points: integer(100),
    },
    { gameId: id, kind: choice(GAME_KINDS), note: text('Prize for week 3') },
  ),
  Snapshot: object({
    label: text('week-3'),
    position,
    players: integer(3),
    openGames: integer(0),
    sha256: hash,
  }),
  Import: object(
    { imported: integer(3), skipped: integer(0), warnings: list(lineError) },
    { preview: list(object({ line: integer(1), name: text('Lisa Smith'), ...tally })) },
  ),
  Audit: object(
    {
      ok: flag(true),
      head: receipt,
      events: integer(12),
      games: integer(2),
      debugGames: integer(0),
      openGames: integer(0),
      problems: {
        ...list(object({ code: text('broken-chain'), message: text('…') }, { position })),
        example: [],
      },
    },
    { aheadSeconds: integer(3600, "How far the last event's date is ahead of the clock, if over a minute.") },
  ),
  Rebuild: object({ events: integer(12), position }),
  Health: object({ status: choice(['ok']) }),
  Problem: object(
    {
      type: text('about:blank'),
      title: text('Conflict'),
      status: integer(409),
      code: text('game-over'),
      detail: text('…'),
    },
    {
      errors: list({ oneOf: [fieldError, lineError], example: fieldError.example }),
    },
  ),
};

export type Component = keyof typeof COMPONENTS;

export function one(name: Component): Schema {
  return { allOf: [ref(name)], example: COMPONENTS[name].example };
}

export function receipted(name?: Component): Schema {
  const withReceipt = object({ receipt: one('Receipt') });
  if (!name) return withReceipt;
  return {
    allOf: [ref(name), withReceipt],
    example: { ...(COMPONENTS[name].example as object), receipt: receipt.example },
  };
}

export function pageOfSchema(name: Component, more: Fields = {}): Schema {
  const next = nullable(text('NTA', 'The `cursor` of the next page; `null` on the last.'));
  return object({ items: list(one(name)), next, ...more });
}

export const LEADERBOARD = pageOfSchema('Player', { position, at: nullable(instant), total: integer(3) });
export const EVENT_PAGE = pageOfSchema('Event', {
  texts: textMap('From each digest on the page to its text.'),
  names: textMap("From each player id on the page to that player's latest name."),
});
