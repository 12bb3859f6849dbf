import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { verifyArchive } from '../../src/verifier/verify-archive.js';
import { sha256 } from '../support/outside-checker.js';
import { useService } from '../support/service.js';
import { archiveOf, fileWith, historyOf, plant, rehash } from '../support/forgery.js';

const service = useService();

/** Ada wins 30 with paper, Bob breaks a code and is then voided, they play Word Zap, and Cy loses 10. */
async function playedLeague() {
  const league = await service.newLeague();
  const [ada, bob, cy] = [
    await league.addPlayer('Ada'),
    await league.addPlayer('Bob'),
    await league.addPlayer('Cy'),
  ];
  const keys = {
    ada: await league.issueKey({ role: 'player', playerId: ada.id }),
    auditor: await league.issueKey({ role: 'auditor' }),
    revoked: await league.issueKey({ role: 'organiser' }),
  };
  await league.revokeKey(keys.revoked.id);
  service.seedSource.nextSecrets('rock', '453');
  const asAda = service.client(keys.ada.key).league(league.slug);
  await asAda.throwHand((await asAda.placeBid({ kind: 'rock-paper-scissors', bid: 30 })).id, 'paper');
  const code = await league.placeBid({ kind: 'code-break', playerId: bob.id, bid: 20 });
  await league.submitGuess(code.id, { guess: '435' });
  await league.submitGuess(code.id, { guess: '453' });
  await league.takeSnapshot({ label: 'week-1' });
  await league.voidGame(code.id, 'He saw the code');
  const zap = await league.placeBid({ kind: 'word-zap', playerId: ada.id, bid: 0, seats: 2 });
  await league.joinGame(zap.id, { playerId: bob.id });
  await league.passTurn(zap.id, { playerId: ada.id });
  await league.resign(zap.id, { playerId: bob.id });
  await league.correctPoints(cy.id, { delta: 5, note: 'Prize' });
  service.seedSource.nextSecrets('rock');
  const last = await league.placeBid({ kind: 'rock-paper-scissors', playerId: cy.id, bid: 10 });
  const { receipt } = await league.throwHand(last.id, 'scissors');
  return { league, keys, receipt, ada };
}

let played, honest;
beforeAll(async () => {
  played = await playedLeague();
  honest = await historyOf(played.league);
});

/** A copy of the honest history, to be changed. */
function copy() {
  const history = JSON.parse(JSON.stringify(honest));
  const { events, texts } = history;
  return {
    ...history,
    first: (type) => events.find((event) => event.type === type),
    last: (type) => events.findLast((event) => event.type === type),
    text: (wanted) => texts.find(({ text }) => text === wanted),
    drop: (event) => events.splice(events.indexOf(event), 1)[0],
    append: (type, data) => events[events.push({ ...events.at(-1), commandEnd: 0, type, data }) - 1],
    actAs(actor, { commandEnd }) {
      const command = events.filter((event) => event.commandEnd === commandEnd);
      for (const event of command) event.actor = actor;
      return command[0];
    },
  };
}

const unsigned = ({ position, hash }) => ({ position, hash });
const change = (event, data) => Object.assign(event, { data: { ...event.data, ...data } });
const verified = async (content, receipts?) => (await verifyArchive(fileWith(content), { receipts })).report;

async function audited(history, receipts?) {
  await plant(service, played.league, history);
  // Only the service signs, and these archives are unsigned.
  return { ...(await played.league.audit(receipts)), verifierKey: undefined, checkpoint: undefined };
}

async function expectCaught(history, code, position, receipts?) {
  const offline = await verified(archiveOf(history), receipts);
  expect(offline.ok).toBe(false);
  expect(offline.problems[0]).toMatchObject({ code, position });
  // The two read the clock at different moments, so a lead over it may differ by some minutes at most.
  const aheadSeconds = offline.aheadSeconds && expect.closeTo(offline.aheadSeconds, -3);
  expect(await audited(history, receipts)).toEqual({ ...offline, aheadSeconds });
  return offline.problems;
}

it('passes the honest history, also when it is hashed anew and planted', async () => {
  const history = copy();
  rehash(history);
  const head = unsigned(played.receipt);
  const report = {
    ok: true,
    head,
    events: head.position,
    games: 4,
    debugGames: 0,
    openGames: 0,
    problems: [],
    notices: [expect.objectContaining({ code: 'played-for' })],
  };
  expect(await verified(archiveOf(history), [head])).toEqual(report);
  expect(await audited(history, [head])).toEqual(report);
});

describe('with the hashes left as they were', () => {
  it.each<[string, string, (history) => { position: number }]>([
    ['a changed bid', 'broken-chain', (h) => change(h.first('BidPlaced'), { bid: 31 })],
    ['a changed actor', 'broken-chain', (h) => h.actAs('admin', h.first('HandThrown'))],
    ['a changed hash', 'broken-chain', (h) => Object.assign(h.first('KeyIssued'), { hash: sha256('') })],
    ['a dropped event', 'wrong-position', (h) => h.drop(h.first('GuessSubmitted'))],
    ['a dropped first event', 'wrong-position', (h) => h.drop(h.first('LeagueCreated'))],
    ['a dropped last event', 'cut-off', (h) => h.drop(h.last('PointsChanged'))],
    ['a changed note', 'wrong-text', (h) => ((h.text('Prize').text = 'Fine'), h.events.at(-6))],
    [
      'a name gone with no erasure',
      'missing-text',
      (h) => (h.texts.splice(h.texts.indexOf(h.text('Cy')), 1), h.last('PlayerAdded')),
    ],
    [
      'a note gone with no erasure',
      'missing-text',
      (h) => (h.texts.splice(h.texts.indexOf(h.text('He saw the code')), 1), h.last('GameVoided')),
    ],
    ['another head', 'wrong-head', (h) => Object.assign(h.header.head, { hash: sha256('') })],
  ])('catches %s', async (_, code, forge) => {
    const history = copy();
    await expectCaught(history, code, forge(history).position);
  });

  it('catches two names swapped, with or without their salts', async () => {
    for (const fields of [['text'], ['text', 'salt']]) {
      const history = copy();
      const [ada, cy] = [history.text('Ada'), history.text('Cy')];
      for (const field of fields) [ada[field], cy[field]] = [cy[field], ada[field]];
      expect(await expectCaught(history, 'wrong-text', 2)).toMatchObject([{ position: 2 }, { position: 4 }]);
    }
  });

  it.each([
    ['repeated', 4, (events) => events.splice(3, 0, { ...events[2] })],
    ['swapped', 3, (events) => events.splice(2, 2, events[3], events[2])],
  ])('catches an event %s, with or without new numbers', async (_, position, forge) => {
    const history = copy();
    forge(history.events);
    expect((await verified(archiveOf(history))).problems[0]).toMatchObject({
      code: 'wrong-position',
      position,
    });
    history.events.forEach((event, index) => (event.position = index + 1));
    history.header.head.position = history.events.length;
    await expectCaught(history, 'broken-chain', position);
  });

  it('blames any one event that is changed or dropped, and none before it', async () => {
    for (const { position } of honest.events) {
      const [changed, dropped] = [copy(), copy()];
      changed.events[position - 1].at = '2999-01-01T00:00:00.000Z';
      dropped.drop(dropped.events[position - 1]);
      expect((await verified(archiveOf(changed))).problems[0]).toMatchObject({
        code: 'broken-chain',
        position,
      });
      expect((await verified(archiveOf(dropped))).problems[0]).toMatchObject({ position });
    }
  });

  it('catches an archive cut off after any line, or inside one', async () => {
    const lines = archiveOf(honest).split(/(?<=\n)/);
    for (let kept = 1; kept < lines.length; kept++) {
      const position = Math.min(kept, honest.events.length);
      const whole = lines.slice(0, kept).join('');
      expect((await verified(whole)).problems).toMatchObject([{ code: 'cut-off', position }]);
      expect((await verified(whole + lines[kept]!.slice(0, 9))).problems).toMatchObject([
        { code: 'bad-archive', position },
        { code: 'cut-off', position },
      ]);
    }
  });
});

describe('with the whole chain hashed anew', () => {
  const keyOf = (name) => `key:${played.keys[name].id}`;
  const gift = () => ({ playerId: played.ada.id, delta: 50, points: 180 });

  it.each<[string, string, (history) => { position: number }]>([
    [
      'a false result',
      'wrong-event',
      (h) => {
        change(h.last('PointsChanged'), { delta: 10, points: 115 });
        h.last('GamePlayed').data.results[0].result = 'win';
        return h.last('GamePlayed');
      },
    ],
    [
      'a false result with a computer’s hand to match',
      'wrong-draw',
      (h) => {
        change(h.last('PointsChanged'), { delta: 10, points: 115 });
        h.last('GamePlayed').data.results[0].result = 'win';
        return change(h.last('HandThrown'), { computerHand: 'paper' });
      },
    ],
    ['a false answer to a guess', 'wrong-draw', (h) => change(h.first('GuessSubmitted'), { misplaced: 1 })],
    ['a false rack', 'wrong-draw', (h) => change(h.first('LettersDealt'), { racks: ['zzzzzzz', 'qqqqqqq'] })],
    [
      'a false letter',
      'wrong-draw',
      (h) => change(h.first('TurnPassed'), { letter: h.first('TurnPassed').data.letter === 'e' ? 'a' : 'e' }),
    ],
    [
      'a seed that misses its commitment',
      'wrong-seed',
      (h) => change(h.last('GamePlayed'), { seed: sha256('') }),
    ],
    [
      'a bid above the balance',
      'against-the-rules',
      (h) => {
        change(h.first('PointsChanged'), { delta: 101, points: 201 });
        return change(h.first('BidPlaced'), { bid: 101 });
      },
    ],
    [
      'a prize above the bid',
      'wrong-event',
      (h) => change(h.first('PointsChanged'), { delta: 60, points: 160 }),
    ],
    ['a total that does not add up', 'wrong-event', (h) => change(h.first('PointsChanged'), { points: 131 })],
    [
      'a loss that is never paid',
      'wrong-event',
      (h) => (h.drop(h.last('PointsChanged')), h.last('GamePlayed')),
    ],
    ['a head start', 'wrong-event', (h) => change(h.first('PlayerAdded'), { points: 101 })],
    [
      'points from nowhere',
      'wrong-event',
      (h) => h.append('PointsChanged', { ...gift(), reason: 'game', gameId: randomUUID() }),
    ],
    [
      'points from nowhere, inside a true command',
      'wrong-event',
      (h) => {
        const { commandEnd, data } = h.last('GamePlayed');
        const event = h.append('PointsChanged', { ...gift(), reason: 'game', gameId: data.gameId });
        return Object.assign(event, { commandEnd });
      },
    ],
    [
      'a correction with no note',
      'wrong-event',
      (h) => h.append('PointsChanged', { ...gift(), reason: 'correction' }),
    ],
    ['a game voided twice', 'against-the-rules', (h) => h.append('GameVoided', h.first('GameVoided').data)],
    [
      'a move out of turn',
      'against-the-rules',
      (h) => change(h.first('TurnPassed'), { playerId: h.first('SeatForfeited').data.playerId }),
    ],
    [
      'a move after its deadline',
      'against-the-rules',
      (h) => {
        for (const event of h.events.slice(-3)) event.at = '2999-01-01T00:00:00.000Z';
        return h.last('HandThrown');
      },
    ],
    ['a timeout before the deadline', 'wrong-event', (h) => h.actAs('system', h.first('SeatForfeited'))],
    [
      'an event dated back',
      'time-goes-back',
      (h) => Object.assign(h.first('KeyRevoked'), { at: '2001-01-01T00:00:00.000Z' }),
    ],
    ['a player who moves for another', 'no-right', (h) => h.actAs(keyOf('ada'), h.last('HandThrown'))],
    ['a player who voids a game', 'no-right', (h) => h.actAs(keyOf('ada'), h.first('GameVoided'))],
    ['an auditor who writes', 'no-right', (h) => h.actAs(keyOf('auditor'), h.first('GameVoided'))],
    ['a revoked key', 'no-right', (h) => h.actAs(keyOf('revoked'), h.first('GameVoided'))],
    ['a key not yet issued', 'no-right', (h) => h.actAs(keyOf('revoked'), h.first('PlayerAdded'))],
    ['the system adding a player', 'no-right', (h) => h.actAs('system', h.first('PlayerAdded'))],
    [
      'a snapshot of another board',
      'wrong-snapshot',
      (h) => change(h.first('SnapshotTaken'), { position: 4 }),
    ],
    [
      'a snapshot of the future',
      'wrong-snapshot',
      (h) => change(h.first('SnapshotTaken'), { position: 999 }),
    ],
    [
      'a snapshot’s false digest',
      'wrong-snapshot',
      (h) => change(h.first('SnapshotTaken'), { sha256: sha256('') }),
    ],
    ['a snapshot’s false count', 'wrong-snapshot', (h) => change(h.first('SnapshotTaken'), { openGames: 1 })],
    ['an unknown field', 'malformed-event', (h) => change(h.first('PlayerAdded'), { bonus: 1 })],
  ])('catches %s', async (_, code, forge) => {
    const history = copy();
    const event = forge(history);
    rehash(history);
    await expectCaught(history, code, event.position);
  });

  it.each<[string, (history) => { position: number }]>([
    ['type', (h) => Object.assign(h.first('KeyRevoked'), { type: 'KeyRenewed' })],
    ['version', (h) => Object.assign(h.first('BidPlaced'), { version: 2 })],
    ['game', (h) => change(Object.assign(h.first('GameOpened'), { version: 1 }), { kind: 'chess' })],
    ['dictionary', (h) => change(h.first('GameOpened'), { terms: { dictionary: 'a'.repeat(64) } })],
    ['set of rules', (h) => change(h.first('GameOpened'), { rules: 2 })],
  ])('stops at an unknown %s, and says only that it is too old', async (_, forge) => {
    const history = copy();
    const event = forge(history);
    rehash(history);
    const problems = await expectCaught(history, 'too-old', event.position);
    expect(problems).toMatchObject([{ message: expect.stringContaining('too old') }]);
  });

  it('catches a rewrite that obeys the rules only against a receipt', async () => {
    const history = copy();
    const { position, hash } = history.events.at(-6);
    change(history.last('HandThrown'), { hand: 'paper' });
    history.last('GamePlayed').data.results[0].result = 'win';
    change(history.last('PointsChanged'), { delta: 10, points: 115 });
    rehash(history);
    expect(await verified(archiveOf(history), [{ position, hash }])).toMatchObject({ ok: true });
    await expectCaught(history, 'wrong-receipt', played.receipt.position, [
      { position, hash },
      unsigned(played.receipt),
    ]);
  });

  it('catches the last game taken out against its receipt', async () => {
    const history = copy();
    history.events.length -= 5;
    rehash(history);
    expect(await verified(archiveOf(history))).toMatchObject({ ok: true });
    await expectCaught(history, 'wrong-receipt', played.receipt.position, [unsigned(played.receipt)]);
  });
});

describe('a view edited in SQL', () => {
  const HEAD = 'the head';
  let edited, history;
  beforeAll(async () => {
    edited = await playedLeague();
    history = await historyOf(edited.league);
  });
  const positionOf = (type) =>
    type === HEAD ? edited.receipt.position : history.events.findLast((e) => e.type === type).position;

  // `$2` is the position of the last event of that type, which last changed the row.
  it.each([
    ['UPDATE settings SET starting_points = 500 WHERE position = $2', 'LeagueCreated'],
    ['UPDATE keys SET revoked = false WHERE position = $2', 'KeyRevoked'],
    ['UPDATE players SET won = won + 1 WHERE position = $2', 'PointsChanged'],
    [`UPDATE players SET name = 'Eve' WHERE position = $2`, 'PointsChanged'],
    ['UPDATE players SET position = position + 1 WHERE position = $2', 'PointsChanged'],
    [`UPDATE games SET state = '{}' WHERE position = $2`, 'PointsChanged'],
    [`UPDATE games SET state = '["x"]' WHERE position = $2`, 'PointsChanged'],
    ['DELETE FROM games WHERE position = $2', 'PointsChanged'],
    ['UPDATE standings SET points = 500 WHERE position = $2', 'PlayerAdded'],
    ['DELETE FROM standings WHERE position = $2', 'PlayerAdded'],
    ['UPDATE snapshots SET board_position = 4 WHERE position = $2', 'SnapshotTaken'],
    ['UPDATE rank_counts SET players = players + 1 WHERE $2 > 0', HEAD],
  ])('is caught, and mended by a rebuild: %s', async (edit, type) => {
    const { league } = edited;
    const position = positionOf(type);
    await service.sql(`${edit} AND league_id = $1`, [await service.leagueId(league), position]);
    expect(await league.audit()).toMatchObject({ ok: false, problems: [{ code: 'wrong-view', position }] });
    await league.rebuild();
    expect((await league.audit()).problems).toEqual([]);
  });

  it('is caught when it gains a row', async () => {
    const { league } = edited;
    await service.sql(
      `INSERT INTO keys (league_id, generation, position, since, id, role, revoked)
       SELECT league_id, generation, 1, 1, $2, 'organiser', false FROM heads WHERE league_id = $1`,
      [await service.leagueId(league), randomUUID()],
    );
    expect((await league.audit()).problems).toMatchObject([
      { code: 'wrong-view', position: positionOf(HEAD) },
    ]);
  });

  it('leaves its mark in the log once it has let a bid through, even after a rebuild', async () => {
    const league = await service.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    await league.rebuild();
    await service.sql('UPDATE players SET points = 900 WHERE id = $1', [playerId]);
    await league.placeBid({ kind: 'code-break', playerId, bid: 900 });
    await league.rebuild();
    expect((await league.audit()).problems).toMatchObject([{ code: 'against-the-rules', position: 4 }]);
  });
});

describe('garbage', () => {
  const ODD = [null, true, -1, 0.5, 1e308, '', 'x', '\ud800', [], [[]], {}, { toString: 0, valueOf: 0 }];

  it.each([
    ['nothing', ''],
    ['a players.txt', 'Ada\n0 0 0 0 100\n'],
    ['a JSON list', '[1]\n'],
    ['no header', '{"record":"end"}\n'],
    ['deep nesting', '['.repeat(200_000)],
    ['one endless line', 'x'.repeat(6_000_000)],
  ])('is no archive: %s', async (_, content) => {
    expect(await verified(content)).toMatchObject({ ok: false, problems: [{ code: 'bad-archive' }] });
  });

  it('after the end is a problem, and so is a later format', async () => {
    const more = await verified(`${archiveOf(honest)}{"record":"end"}\n`);
    expect(more.problems).toMatchObject([{ code: 'bad-archive' }]);
    const later = await verified(archiveOf({ ...honest, header: { ...honest.header, version: 3 } }));
    expect(later.problems).toMatchObject([{ message: expect.stringContaining('too old') }]);
  });

  it('in place of any bytes gives a problem', async () => {
    const bytes = Buffer.from(archiveOf(honest));
    const damage = fc.tuple(fc.nat(bytes.length - 2), fc.uint8Array({ minLength: 4, maxLength: 40 }));
    await fc.assert(
      fc.asyncProperty(damage, async ([at, noise]) => {
        const damaged = Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + noise.length)]);
        expect((await verified(damaged)).ok).toBe(false);
      }),
      { seed: 4, numRuns: 100 },
    );
  });

  it('in any field of any type of event gives a problem at that event', async () => {
    const examples = new Map<string, number>(honest.events.map(({ type }, index) => [type, index]));
    let turn = 0;
    for (const index of examples.values()) {
      for (const field of Object.keys(honest.events[index].data)) {
        for (const odd of [ODD[turn++ % ODD.length], ODD.at(-1)]) {
          const history = copy();
          const event = history.events[index];
          if (typeof odd === 'boolean' && typeof event.data[field] === 'boolean') continue;
          if (typeof odd === 'number' && field === 'delta') continue;
          if (field === 'nonce' && odd === '') continue;
          change(event, { [field]: odd });
          rehash(history);
          const { problems } = await verified(archiveOf(history));
          expect({
            type: event.type,
            field,
            odd,
            at: problems.map(({ position }) => position),
          }).toMatchObject({
            at: expect.arrayContaining([event.position]),
          });
        }
      }
    }
  });

  it.each(['SnapshotTaken', 'GameVoided', 'GameOpened'])(
    'in a stored %s is a problem of the audit',
    async (type) => {
      const history = copy();
      const { data, position } = history.first(type);
      for (const field of Object.keys(data)) if (field !== 'gameId') data[field] = ODD.at(-1);
      rehash(history);
      await expectCaught(history, 'malformed-event', position);
    },
  );
});
