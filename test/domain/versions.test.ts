import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import { fits } from '../../src/formats/check.js';
import { defineCommand } from '../../src/rules/command.js';
import { dueInLeague } from '../../src/rules/commands.js';
import { defineEvent } from '../../src/rules/event.js';
import { exactly, flag, whole } from '../../src/rules/fields.js';
import { addFeature } from '../../src/rules/rulebook.js';
import { eventSentence } from '../../src/rules/sentences.js';
import { DEFAULT_SETTINGS, SETTINGS, settingsVersions } from '../../src/rules/settings.js';
import { leagueOf, THE_LEAGUE } from '../../src/rules/state.js';
import { GivenHistory } from '../support/given-history.js';
import { givenLeague, refusalOf } from '../support/given.js';
import { nim } from '../support/own-games.js';

describe('a new version of an event', () => {
  const first = defineEvent({
    type: 'BellRung',
    shape: exactly({ minutes: whole() }),
    evolve: () => undefined,
    sentence: ({ minutes }) => `A bell rang for ${minutes} minutes.`,
  });
  const second = defineEvent({
    ...first,
    shape: exactly({ seconds: whole() }),
    older: [
      {
        shape: first.shape,
        upcast: ({ minutes }) => ({ seconds: minutes * 60 }),
        downcast: ({ seconds }) => (seconds % 60 === 0 ? { minutes: seconds / 60 } : undefined),
      },
    ],
    sentence: ({ seconds }) => `A bell rang for ${seconds} seconds.`,
  });
  const ring = defineCommand({
    type: 'RingBell',
    givenBy: 'organiser',
    decide: (_state, { data }) => [{ type: 'BellRung', data }],
    beginsWith: ['BellRung'],
    recognise: ([{ data }]) => ({ data }),
  });

  it('is written only where the old cannot say it, verifies beside it, and stops an older checker', () => {
    addFeature({ events: [second], commands: [ring] });
    const league = givenLeague();
    for (const seconds of [120, 45]) league.when({ type: 'RingBell', data: { seconds } });
    const history = new GivenHistory(league);
    const rung = history.all('BellRung');

    expect(rung).toMatchObject([
      { version: 1, data: { minutes: 2 } },
      { version: 2, data: { seconds: 45 } },
    ]);
    expect(history.problems()).toEqual([]);
    expect(eventSentence(rung[0], { names: {}, texts: {} })).toBe('A bell rang for 120 seconds.');

    rung[1].version = 1;
    expect(history.problems()[0]).toEqual([rung[1].position, 'malformed-event']);
    rung[1].version = 2;
    addFeature({ events: [first], commands: [] });
    expect(history.problems()).toEqual([[rung[1].position, 'too-old']]);
  });

  it('is not needed by the built-in games', () => {
    const league = givenLeague();
    league.open('word-zap', { bid: 10 }).resign('Ada');
    league.open('word-zap', { seats: 3 }).resign('Ada');
    league.open('rock-paper-scissors', { players: ['Ada'] }).throw('rock');
    const history = new GivenHistory(league);
    expect(new Set(history.events.map(({ version }) => version))).toEqual(new Set([1]));
    expect(history.problems()).toEqual([]);
  });
});

it('keeps a game to the version of its rules that it opened with, and verifies both', () => {
  const greedy = { ...nim, rules: 2, legalMoves: ({ stones }) => [{ take: stones }] };
  const league = givenLeague().load(nim);
  const old = league.open('nim');
  const newer = league.load(greedy, nim).open('nim');

  expect(refusalOf(() => old.by('Ada', { take: 5 }))).toBe('illegal-move');
  newer.by('Ada', { take: 5 });
  for (const take of [1, 2, 2]) old.by(old.turnOf, { take });

  const history = new GivenHistory(league);
  expect(history.all('GameOpened').map(({ data }) => data.rules)).toEqual([1, 2]);
  expect(history.report()).toMatchObject({ ok: true, games: 2, openGames: 0 });
  expect(history.report(league.load(greedy).games).unchecked).toEqual([{ kind: 'nim', rules: 1, games: 1 }]);
  expect(history.report(league.load({ ...greedy, rules: 1 }, greedy).games).ok).toBe(false);
  expect(() => league.load(nim, nim)).toThrow('Version 1 of nim is defined twice');
});

it('gives an added setting a version, which is written only once the setting is used', () => {
  const added = { shape: flag, default: false, since: 3, description: '' };
  const { shape, older } = settingsVersions({ ...SETTINGS, rated: added });
  const [unused, used] = [false, true].map((rated) => ({ ...DEFAULT_SETTINGS, rated }));

  expect(older).toHaveLength(2);
  expect(Object.keys(older[0].downcast(unused)!)).toEqual([
    'public',
    'closed',
    'startingPoints',
    'turnSeconds',
  ]);
  expect(older[1].upcast(DEFAULT_SETTINGS)).toEqual(unused);
  expect([older[1].downcast(unused), older[1].downcast(used)]).toEqual([DEFAULT_SETTINGS, undefined]);
  expect([fits(older[1].shape, DEFAULT_SETTINGS), fits(older[1].shape, used)]).toEqual([true, false]);
  expect([fits(shape, DEFAULT_SETTINGS), fits(shape, used)]).toEqual([false, true]);
});

describe('a command that is due in a whole league', () => {
  const END_MS = 10 ** 12;
  const TermEnded = defineEvent({
    type: 'TermEnded',
    shape: Type.Object({}),
    evolve: (state) => state.league.set(THE_LEAGUE, { ...leagueOf(state), closed: true }),
    sentence: () => 'The term ended.',
  });
  const due = (state, nowMs) =>
    nowMs >= END_MS && !leagueOf(state).closed ? { type: 'EndTerm' } : undefined;
  const endTerm = defineCommand({
    type: 'EndTerm',
    givenBy: 'system',
    due,
    decide: (state, _command, { nowMs }) => (due(state, nowMs) ? [TermEnded.of({})] : []),
    beginsWith: [TermEnded.type],
    recognise: () => ({}),
  });
  addFeature({ events: [TermEnded], commands: [endTerm] });

  function afterTheTerm({ ended }) {
    const league = givenLeague();
    expect(dueInLeague(league.state, END_MS - 1)).toBeUndefined();
    league.wait(END_MS / 1000);
    if (ended) league.when(dueInLeague(league.state, END_MS), 'system');
    league.correct('Ada', 1);
    return new GivenHistory(league);
  }

  it('must precede every later command', () => {
    expect(afterTheTerm({ ended: true }).problems()).toEqual([]);
    expect(afterTheTerm({ ended: false }).report().problems).toEqual([
      { position: 6, code: 'wrong-event', message: 'The rules give EndTerm first, which was due by then.' },
    ]);
  });

  it('may not come early', () => {
    const history = afterTheTerm({ ended: true });
    history.all('TermEnded')[0].at = new Date(END_MS - 1).toISOString();
    expect(history.problems()).toEqual([[6, 'wrong-event']]);
  });
});
