import { Readable } from 'node:stream';
import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { EmbeddedAdmission, serverAdmission } from '../../src/database/admission.js';
import { BatchLoader } from '../../src/database/batch-loader.js';
import { CALLER_GONE } from '../../src/http/caller-gone.js';
import { RequestCoalescer } from '../../src/http/request-coalescer.js';
import { ANYBODY, ConcurrencyLimiter } from '../../src/database/concurrency-limiter.js';
import { spooled } from '../../src/http/spool.js';
import { batchLimiter } from '../../src/event-store/write/league-queue.js';

/** Jobs that end only when the test says so. */
function jobs() {
  const started: string[] = [];
  const ends = new Map<string, { resolve; reject }>();
  const settle = async (name, how, value) => {
    ends.get(name)![how](value);
    for (let turns = 0; turns < 4; turns++) await tick();
  };
  return {
    started,
    job: (name) => () =>
      new Promise<string>((resolve, reject) => {
        started.push(name);
        ends.set(name, { resolve, reject });
      }),
    end: (name) => settle(name, 'resolve', name),
    fail: (name, error) => settle(name, 'reject', error),
  };
}

describe('the places for batches', () => {
  it('go to leagues in turn, also after a failure', async () => {
    const [places, { started, job, end, fail }] = [batchLimiter(1), jobs()];
    const failed = places.during(ANYBODY, job('a')).catch(({ message }) => message);
    for (const name of 'bc') void places.during(ANYBODY, job(name));
    expect(started).toEqual(['a']);
    await fail('a', new Error('lost'));
    expect([await failed, ...started]).toEqual(['lost', 'a', 'b']);
    await end('b');
    await end('c');
    void places.during(ANYBODY, job('d'));
    expect(started).toEqual(['a', 'b', 'c', 'd']);
  });

  it('hold no league behind one that is stuck, and do not grow by it', async () => {
    const [places, { started, job, end }] = [batchLimiter(1), jobs()];
    void places.during(ANYBODY, job('stuck'));
    expect(await places.during(ANYBODY, async () => 'written')).toBe('written');
    await end('stuck');
    for (const name of 'ab') void places.during(ANYBODY, job(name));
    expect(started).toEqual(['stuck', 'a']);
  });
});

describe('a share', () => {
  function shareOf(limits) {
    const share = new ConcurrencyLimiter({
      what: 'jobs',
      inAll: 1,
      forALeague: 9,
      forACaller: 9,
      waiting: 8,
      ...limits,
    });
    const all = jobs();
    /** A job is named by its league, its caller and a number. */
    const ask = (name, more = {}) =>
      share.during({ league: name[0], caller: name[1], isStaff: false, ...more }, all.job(name));
    return { ...all, share, ask };
  }

  it('goes round the leagues, and round the callers of each', async () => {
    const { ask, started, end } = shareOf({});
    for (const name of ['Ax1', 'Ax2', 'Ax3', 'Ay1', 'Bx1', 'Bx2']) void ask(name);
    await tick();
    for (let done = 0; done < 6; done++) await end(started[done]);
    expect(started).toEqual(['Ax1', 'Bx1', 'Ay1', 'Bx2', 'Ax2', 'Ax3']);
  });

  it('holds each caller and league to its limit, and keeps room for staff', async () => {
    const { ask, started } = shareOf({ inAll: 4, forALeague: 2, forACaller: 1 });
    for (const name of ['Ax1', 'Ax2', 'Ay1', 'Az1', 'Bx1', 'Cx1']) void ask(name);
    for (const name of ['As1', 'Bs1']) void ask(name, { isStaff: true });
    await tick();
    expect(started).toEqual(['Ax1', 'Ay1', 'Bx1', 'As1']);
  });

  it('refuses a caller who has half of the queue, and still takes another', async () => {
    const { ask, started, end } = shareOf({ waiting: 2 });
    for (const name of ['Ax1', 'Ax2']) void ask(name);
    await expect(ask('Ax3')).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('jobs under way, 1'),
    });
    void ask('Ay1');
    await expect(ask('Az1')).rejects.toMatchObject({ code: 'unavailable' });
    await end('Ax1');
    expect(started).toEqual(['Ax1', 'Ay1']);
  });

  it('refuses a job that has waited too long, and gives its turn to the next', async () => {
    const { ask, started, end } = shareOf({ longestWaitMs: 20, refusal: () => new Error('overdue') });
    void ask('Ax1');
    await expect(ask('Bx1')).rejects.toThrow('overdue');
    void ask('Cx1');
    await end('Ax1');
    expect(started).toEqual(['Ax1', 'Cx1']);
  });

  it('forgets a caller who goes, and frees the turn of a job that fails', async () => {
    const { ask, started, fail } = shareOf({});
    const leaving = new AbortController();
    const outcomes = Promise.allSettled([ask('Ax1'), ask('Bx1', { signal: leaving.signal })]);
    void ask('Cx1');
    await tick();
    leaving.abort('gone');
    await fail('Ax1', 'broken');
    expect(await outcomes).toMatchObject([{ reason: 'broken' }, { reason: 'gone' }]);
    expect(started).toEqual(['Ax1', 'Cx1']);
  });
});

describe('equal reads', () => {
  function readers() {
    const [reads, all] = [new RequestCoalescer<{ position: number }, string>(), jobs()];
    const ask = (position, key = 'board') =>
      reads.answer(key, {
        league: { position },
        inTurn: (job) => job(),
        answer: (league) => all.job(`${key} at ${league.position}`)(),
      });
    return { ...all, ask };
  }

  it('share an answer, but never one that was begun before a write which they have seen', async () => {
    const { ask, started, end } = readers();
    const answers = [ask(1), ask(1), ask(1, 'league')];
    await tick();
    answers.push(ask(1), ask(2), ask(3));
    for (const name of ['board at 1', 'league at 1', 'board at 3']) await end(name);
    expect(await Promise.all(answers)).toEqual(
      [1, 1, 0, 1, 3, 3].map((n) => (n ? `board at ${n}` : 'league at 1')),
    );
    void ask(3);
    await tick();
    expect(started).toEqual(['board at 1', 'league at 1', 'board at 3', 'board at 3']);
  });

  it('are worked out again if the reader who began them hangs up', async () => {
    const { ask, end, fail } = readers();
    const outcomes = Promise.allSettled([ask(1), ask(1)]);
    await tick();
    await fail('board at 1', CALLER_GONE);
    await end('board at 1');
    expect(await outcomes).toMatchObject([{ reason: CALLER_GONE }, { value: 'board at 1' }]);
  });
});

it('a gathered look-up begins after all who share it have asked, even if the one before failed', async () => {
  const { job, end, fail } = jobs();
  const gathered = new BatchLoader((key, items) => job(key + items.join(''))());
  const first = [0, 1].map((item) => gathered.ask('a', item));
  await tick();
  const outcomes = Promise.allSettled([...first, ...[2, 3].map((item) => gathered.ask('a', item))]);
  await fail('a01', 'lost');
  await end('a23');
  expect(await outcomes).toMatchObject([
    { reason: 'lost' },
    { reason: 'lost' },
    { value: 'a23' },
    { value: 'a23' },
  ]);
});

describe('connections', () => {
  it('of a server are never all taken by reads', async () => {
    const [admission, { job, started, end }] = [serverAdmission(4), jobs()];
    for (const name of ['r1', 'r2', 'r3', 'r4']) void admission.during('other', job(name));
    void admission.during('write', job('w1'));
    await tick();
    expect(started.toSorted()).toEqual(['r1', 'r2', 'r3', 'w1']);
    await end('r2');
    expect(started.at(-1)).toBe('r4');
  });

  it('of the embedded store go to a write first, and then in turn to reads that have waited', async () => {
    const [admission, { job, started, end }] = [new EmbeddedAdmission(), jobs()];
    for (const name of ['r1', 'r2']) void admission.during('other', job(name));
    for (const name of ['w1', 'w2', 'w3']) void admission.during('write', job(name));
    await sleep(20);
    for (let done = 0; done < 5; done++) await end(started[done]);
    expect(started).toEqual(['w1', 'r1', 'w2', 'r2', 'w3']);
  });
});

it.each([3, 300])(
  'a spool of %d chunks ends its turn before it gives a byte, and gives them all',
  async (count) => {
    const chunks = Array.from({ length: count }, (_, n) => `${n}語🎲`.repeat(700));
    let hasTurn = false;
    const inTurn = async (job) => {
      hasTurn = true;
      await job();
      hasTurn = false;
    };
    const given: Buffer[] = [];
    for await (const chunk of spooled(Readable.from(chunks), inTurn)) {
      expect(hasTurn).toBe(false);
      given.push(Buffer.from(chunk));
    }
    expect(Buffer.concat(given).toString()).toBe(chunks.join(''));
  },
);
