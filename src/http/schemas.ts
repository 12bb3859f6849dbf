import { HANDS } from '../rules/games/rock-paper-scissors.js';
import { EVENT_TYPES } from '../rules/rulebook.js';
import { SETTINGS } from '../rules/settings.js';
import { REASONS } from '../rules/standing.js';
import { ENDINGS, FORFEIT_REASONS, GAME_STATUSES, KEY_ROLES } from '../rules/state.js';
import { CONTEST_COMPONENTS } from './contest-schemas.js';
import { openApiOf } from './event-schemas.js';
import {
  choice,
  decimal,
  type Fields,
  flag,
  id,
  instant,
  integer,
  json,
  kind,
  list,
  nullable,
  object,
  type Schema,
  text,
  textMap,
} from './schema-parts.js';

export type { Schema };

export function ref(name: keyof typeof COMPONENTS): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

const hash = text('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
const endedBy = choice(ENDINGS);
const position = integer(12);
const receipt = object({ position, hash });
const node = text('Yw3NKWbEM2aRElRIu7JbT/QSpJxzLbLIq8G4WBvXEN0=');
const checkpoint = text(
  'playledger/main/8643c0b30c99b9ef\n12\n…',
  "A signed note: the origin, the tree's size and its root.",
);
const verifierKey = text(
  'playledger/main/8643c0b30c99b9ef+1a2b3c4d+AY…',
  "The public half of the league's key, as a vkey.",
);
const signedReceipt = object({ position, hash, checkpoint, path: list(node) });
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
  winRate: decimal(81.2),
};
const by = object({ role: choice(['admin', 'system', ...KEY_ROLES]) }, { keyId: id, label: text('Ms Lee') });
const point = object({ position, at: nullable(instant) });
const place = nullable(object({ rank: integer(1), points: integer(105) }));
const externalId = text('00417', 'For organisers, auditors and that player.');
const group = text('7B');
const fileTable = object(
  {
    headings: list(text('Name')),
    rows: list(list(text('Lisa Smith'))),
    lines: list(integer(2, 'Of each row.')),
    leftOut: list(integer(3, 'Lines that are no players.')),
    columns: list(nullable(text('name', 'What each column was read as.'))),
    nameOrder: list(integer(1)),
  },
  {
    groupGuess: integer(3, 'A column that may hold groups.'),
    recognised: text('Canvas'),
    sheets: list(text('Sheet1')),
    waysOut: list(json('Options with which the file was read after all.')),
  },
);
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
    {
      ...object(
        { playerId: id },
        { move: json('Left out while it is sealed.'), outcome: json('What chance added.') },
      ),
      additionalProperties: false,
    },
  ],
  example: { guess: '123', correct: 0, misplaced: 2 },
};

const player = object(
  {
    ...boardRow,
    summary: text('Lisa Smith has 105 points and a winning rate of 81.2%.'),
  },
  {
    externalId,
    group,
    gain: integer(30, 'On a board with `from`.'),
    available: integer(105, 'Points less the bids of open games. A past board leaves it out.'),
  },
);

/** The OpenAPI schemas of the answers. A test checks real answers against them. */
export const COMPONENTS = {
  ...CONTEST_COMPONENTS,
  Receipt: receipt,
  SignedReceipt: signedReceipt,
  Consistency: object({ hashes: list(node), root: { ...node, description: 'The root at `from`.' } }),
  GameProof: object({
    format: choice(['playledger-game-proof']),
    version: integer(1),
    verifierKey,
    checkpoint,
    events: list(object({ previous: hash, event: json('An Event.'), path: list(node) })),
    names: textMap('From each player id to a name, which is not proven.'),
  }),
  Me: object({
    role: choice(['admin', ...KEY_ROLES], 'player'),
    league: nullable(text('main')),
    playerId: nullable(id),
    publicUrl: text('http://127.0.0.1:3000'),
  }),
  League: object(
    {
      slug: text('main'),
      ...Object.fromEntries(
        Object.entries(SETTINGS).map(([name, setting]) => [
          name,
          {
            ...openApiOf(setting.shape),
            description: setting.description,
            example: setting.example ?? setting.default,
          },
        ]),
      ),
      players: integer(3),
      head: receipt,
      verifierKey,
    },
    { title: text('Class 7B'), season: object({ label: text('spring'), endsAt: instant }) },
  ),
  Invitation: object(
    { id, uses: integer(0) },
    {
      group,
      maxUses: integer(30),
      expiresAt: instant,
      code: text('K7M-Q2X-9PD', 'Shown once, when issued.'),
    },
  ),
  Joined: object(
    { league: text('main'), player },
    { key: text('pl_main_…', 'Left out of a repeat, if an organiser has revoked the first.') },
  ),
  Key: object(
    { id, role: choice(KEY_ROLES), issuedAt: instant },
    {
      playerId: id,
      label: text('Ms Lee'),
      revokedAt: instant,
      key: text('pl_main_…', 'Shown once, when issued.'),
    },
  ),
  Player: player,
  ExportedBoard: object(
    {
      league: text('main'),
      position,
      players: list({ ...object(boardRow), required: ['id', 'name', 'rank'], additionalProperties: true }),
    },
    { board: kind },
  ),
  Kind: object({
    kind,
    title: text('Code Break'),
    rules: integer(1),
    seats: object({ min: integer(1), max: integer(1) }),
  }),
  Game: object(
    {
      id,
      kind,
      rules: integer(1, 'The version of its rules.'),
      status: choice(GAME_STATUSES, 'playing'),
      bid: integer(30),
      commitment: hash,
      debug: flag(false),
      capacity: integer(1),
      turn: integer(2, 'The number of the next move, from 1; 0 while waiting.'),
      turnOf: nullable(id),
      toMove: list(id),
      deadline: nullable(instant),
      seats: list(seat),
      moves: list(move),
      view: {
        description: 'What the game shows this caller: any JSON, and `null` before it begins.',
        example: { guessesLeft: 4 },
      },
    },
    {
      terms: json("The game's own options."),
      invited: list(id),
      queued: flag(true),
      tournament: text('spring'),
      sides: list(object({ playerIds: list(id), place: integer(1) }, { score: text('21') })),
      note: text('A close one'),
      reporterId: id,
      legalMoves: list(json("The caller's own, in a game that lists them.")),
      endedBy,
      untaken: list(
        object({ playerId: id, points: integer(30, 'What a partial void could not take back.') }),
      ),
      viewError: text(
        'This service does not have version 1 of the game connect-four.',
        'Why there is no view.',
      ),
      dictionary: choice(['english', 'none']),
      secret: text('216', 'Once the game is over, or to an organiser in a debug game.'),
      seed: { ...hash, description: 'Once the game is over.' },
    },
  ),
  Event: {
    ...object({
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
    oneOf: EVENT_TYPES.map((type) => ({ $ref: `#/components/schemas/${type}` })),
  },
  StatementLine: object(
    {
      position,
      at: instant,
      reason: choice(REASONS),
      by,
      delta: integer(100),
      points: integer(100),
    },
    {
      gameId: id,
      kind,
      endedBy,
      forfeitedBy: choice(FORFEIT_REASONS),
      debug: flag(false),
      note: text('Prize for week 3'),
    },
  ),
  Snapshot: object({
    label: text('week-3'),
    position,
    at: nullable(instant),
    players: integer(3),
    openGames: integer(0),
    sha256: hash,
  }),
  Changes: object({
    from: point,
    to: point,
    items: list(
      object(
        {
          id,
          name: text('Lisa Smith'),
          before: place,
          after: place,
          byReason: { type: 'object', additionalProperties: { type: 'integer' }, example: { game: 30 } },
        },
        { formerName: text('Lisa Jones') },
      ),
    ),
    next: nullable(text('', 'Always `null`.')),
  }),
  Import: object(
    { imported: integer(3), skipped: integer(0), warnings: list(lineError) },
    {
      preview: list(object({ line: integer(1), name: text('Lisa Smith'), ...tally }, { externalId, group })),
      table: fileTable,
    },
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
      notices: list(
        object({
          code: text('debug-game'),
          playerIds: list(id),
          points: integer(60),
          positions: list(position),
          gameIds: list(id),
          detail: text('…'),
        }),
      ),
    },
    {
      unchecked: list(object({ kind, rules: integer(1), games: integer(2) })),
      verifierKey,
      checkpoint,
      evidence: json('Of a fork, for `playledger verify`.'),
      noticesLeftOut: integer(3, 'Those beyond the 100 largest.'),
      cancelledForRules: integer(1, 'Games cancelled because their rules were missing, or failed.'),
      aheadSeconds: integer(3600, "How far the last event's date is ahead of the clock, if over a minute."),
    },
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
      table: fileTable,
    },
  ),
};

export type Component = keyof typeof COMPONENTS;

export function one(name: Component): Schema {
  return { allOf: [ref(name)], example: COMPONENTS[name].example };
}

export function receipted(name?: Component): Schema {
  const withReceipt = object({ receipt: one('SignedReceipt') });
  if (!name) return withReceipt;
  return {
    allOf: [ref(name), withReceipt],
    example: { ...(COMPONENTS[name].example as object), receipt: signedReceipt.example },
  };
}

export function pageOfSchema(name: Component, more: Fields = {}, optional?: Fields): Schema {
  const next = nullable(text('NTA', 'The `cursor` of the next page; `null` on the last.'));
  return object({ items: list(one(name)), next, ...more }, optional);
}

export const KINDS = object({ items: list(one('Kind')) });
export const itemsOf = (name: Component): Schema => object({ items: list(one(name)) });

export const boardOf = (name: Component): Schema =>
  pageOfSchema(name, {
    previous: nullable(text('NDk', 'The `cursor` of the rows above; `null` at the top.')),
    position,
    at: nullable(instant),
    total: integer(3),
  });
export const EVENT_PAGE = pageOfSchema(
  'Event',
  {
    texts: textMap('From each digest on the page to its text.'),
    names: textMap("From each player id on the page to that player's latest name."),
    actors: {
      type: 'object',
      additionalProperties: by,
      description: 'From each actor on the page to who that is.',
      example: {},
    },
  },
  {
    formerNames: textMap('From the position of each rename on the page to the name that it replaced.'),
    titles: textMap("From each kind of game of one's own to its title."),
    phrases: textMap("From the position of each move in such a game to the game's words for it."),
  },
);
