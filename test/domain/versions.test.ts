// @own-source: it adds to the rulebook.
import { describe, expect, it, jest } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import { fits } from '../../src/formats/check.js';
import { defineCommand } from '../../src/domain/command.js';
import { dueInLeague } from '../../src/domain/commands.js';
import { defineEvent } from '../../src/domain/event.js';
import { exactly, whole } from '../../src/domain/fields.js';
import { addFeature } from '../../src/domain/rulebook.js';
import { eventSentence } from '../../src/domain/sentences.js';
import { SETTINGS } from '../../src/domain/leagues/settings.js';
import { leagueOf, THE_LEAGUE } from '../../src/domain/state.js';
import { shapesOf, upcast } from '../../src/domain/events.js';
import { OLDER_VERSIONS } from '../../src/domain/upcasters/older-versions.js';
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
    sentence: ({ seconds }) => `A bell rang for ${seconds} seconds.`,
  });
  const ring = defineCommand({
    type: 'RingBell',
    givenBy: 'organiser',
    decide: (_state, { data }) => [{ type: 'BellRung', data }],
    beginsWith: ['BellRung'],
    recognise: ([{ data }]) => ({ data }),
  });

  it('is always written, verifies beside the old, and stops an older checker', () => {
    addFeature({ events: [second], commands: [ring] });
    OLDER_VERSIONS.set('BellRung', [
      { shape: first.shape, upcast: ({ minutes }) => ({ seconds: minutes * 60 }) },
    ]);
    const league = givenLeague();
    for (const seconds of [120, 45]) league.when({ type: 'RingBell', data: { seconds } });
    const history = new GivenHistory(league);
    const rung = history.all('BellRung');

    expect(rung).toMatchObject([
      { version: 2, data: { seconds: 120 } },
      { version: 2, data: { seconds: 45 } },
    ]);
    Object.assign(rung[0], { version: 1, data: { minutes: 2 } });
    expect(history.problems()).toEqual([]);
    expect(eventSentence(rung[0], { names: {}, texts: {} })).toBe('A bell rang for 120 seconds.');

    rung[1].version = 1;
    expect(history.problems()[0]).toEqual([rung[1].position, 'malformed-event']);
    rung[1].version = 2;
    addFeature({ events: [first], commands: [] });
    OLDER_VERSIONS.delete('BellRung');
    expect(history.problems()).toEqual([[rung[1].position, 'too-old']]);
  });

  it('is written by the built-in games too', () => {
    const league = givenLeague();
    league.open('word-zap', { bid: 10 }).resign('Ada');
    league.open('word-zap', { seats: 3 }).resign('Ada');
    league.open('rock-paper-scissors', { players: ['Ada'] }).throw('rock');
    const history = new GivenHistory(league);
    expect(history.all('GameOpened')[0]).toMatchObject({
      version: 3,
      data: { terms: { dictionary: expect.any(String) } },
    });
    expect(history.all('GamePlayed')[0].version).toBe(4);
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

describe('the settings of version 1', () => {
  const data = { public: true, closed: false, startingPoints: 5, turnSeconds: 60 };
  const lifted = () => upcast({ type: 'LeagueCreated', version: 1, data }).data;

  it("fit today's shape once they are upcast, so an added setting needs a version", () => {
    const [older, current] = shapesOf('LeagueCreated');
    expect([fits(older, data), fits(older, lifted())]).toEqual([true, false]);
    expect([fits(current, data), fits(current, lifted())]).toEqual([false, true]);
  });

  it('keep their meaning when a default changes', () => {
    const changed = jest.replaceProperty(SETTINGS.timeZone, 'default', 'Asia/Tokyo');
    expect(lifted()).toMatchObject({ ...data, timeZone: 'UTC' });
    changed.restore();
  });
});

it('tells Akın from Akin with no mark, and verifies the mark of older events', () => {
  const league = givenLeague();
  for (const name of ['Akın', 'Akin']) league.add(name);
  expect(refusalOf(() => league.add('akın'))).toBe('player-exists');
  const history = new GivenHistory(league);
  const second = history.all('PlayerAdded').at(-1);
  expect([second.version, second.data.apart, history.problems()]).toEqual([4, undefined, []]);

  second.data.apart = true;
  expect(history.problems()).toEqual([[second.position, 'malformed-event']]);
  second.version = 3;
  expect(history.problems()).toEqual([]);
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
