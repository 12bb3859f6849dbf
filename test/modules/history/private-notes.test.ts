import { describe, expect, it } from '@jest/globals';
import type { LeagueClient } from '../../../src/client/index.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { fileWith, ndjson } from '../../support/forgery.js';
import { recordsOf } from '../../support/outside-checker.js';
import { useService } from '../../support/service.js';

const service = useService();
const ALL_FOUR = ['Note-award', 'Note-correction', 'Note-result', 'Note-void'];
const notesIn = (text: string) => [...new Set(text.match(/Note-\w+/g))].sort();
const archiveOf = async (league: LeagueClient, query?: Parameters<LeagueClient['archive']>[0]) =>
  (await league.archive(query)).text();

/** A public league in which each kind of note is about Ada, and none about Cy. */
async function leagueWithNotes(privacy: { private?: boolean } = {}) {
  const league = await service.newLeague({ public: true, outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const [ada, bo, cy] = [
    (await league.addPlayer('Ada')).id,
    (await league.addPlayer('Bo')).id,
    (await league.addPlayer('Cy')).id,
  ];
  const sides = [ada, bo].map((id, side) => ({ playerIds: [id], place: side + 1, score: `Score-${side}` }));
  const game = await league.enterResult({ kind: 'chess', sides, note: 'Note-result', ...privacy });
  await league.voidGame(game.id, { note: 'Note-void', ...privacy });
  await league.correctPoints(ada, { delta: 1, note: 'Note-correction', ...privacy });
  await league.award(ada, { ref: 'quiz', points: 1, note: 'Note-award', ...privacy });
  return { league, ada, cy, game, sides };
}

describe('the note of a correction, a void, an award or a result', () => {
  async function shownTo(key: string | null, { league, ada, game }) {
    const { position } = (await league.get()).head;
    const paths = [
      'events',
      'games',
      `games/${game.id}`,
      `games/${game.id}/proof`,
      `players/${ada}/statement`,
      'archive',
      'report',
    ];
    const shown: Record<string, string[]> = {};
    for (const path of paths) {
      const { status, text } = await service.request('GET', `/v1/leagues/${league.slug}/${path}`, { key });
      expect([path, status]).not.toEqual([path, 404]);
      shown[path] = notesIn(text);
    }
    const stream = await fetch(`${service.url}/v1/leagues/${league.slug}/events/stream?after=0&names=true`, {
      headers: key === null ? {} : { authorization: `Bearer ${key}` },
    });
    let streamed = '';
    for await (const chunk of stream.body!.pipeThrough(new TextDecoderStream())) {
      streamed += chunk;
      if (new RegExp(`id: ${position}\n.*\n\n`).test(streamed)) break;
    }
    return { ...shown, stream: notesIn(streamed) } as Record<string, string[]>;
  }

  it('reaches no classmate, scorer or stranger, by any route', async () => {
    const scene = await leagueWithNotes();
    const { league, cy } = scene;
    const keys = [
      await league.issueKey({ role: 'player', playerId: cy }),
      await league.issueKey({ role: 'scorer' }),
    ];
    for (const key of [...keys.map(({ key }) => key!), null])
      expect(Object.values(await shownTo(key, scene)).flat()).toEqual([]);
    const seen = await service.client(null).league(league.slug).game(scene.game.id);
    expect(seen.sides!.map(({ score }) => score)).toEqual(['Score-0', 'Score-1']);
  });

  it('reaches the player whom it concerns, and an auditor', async () => {
    const scene = await leagueWithNotes();
    expect(scene.game.note).toBe('Note-result');
    for (const wanted of [{ role: 'player', playerId: scene.ada }, { role: 'auditor' }] as const) {
      const { key } = await scene.league.issueKey(wanted);
      expect(await shownTo(key!, scene)).toMatchObject({
        events: ALL_FOUR,
        stream: ALL_FOUR,
        games: ['Note-result'],
        archive: [],
      });
    }
  });

  it('reaches everybody if private is false', async () => {
    expect(await shownTo(null, await leagueWithNotes({ private: false }))).toMatchObject({
      events: ALL_FOUR,
      stream: ALL_FOUR,
      games: ['Note-result'],
      archive: ALL_FOUR,
    });
  });

  it('is in the first answer to a result just where it is in the repeated one', async () => {
    const { league, ada, sides } = await leagueWithNotes();
    const notes = [];
    for (const writer of [await service.as(league, 'scorer'), await service.as(league, 'player', ada)]) {
      const enter = () =>
        writer.enterResult({ kind: 'chess', sides, note: 'Close' }, { idempotencyKey: 'once' });
      notes.push((await enter()).note, (await enter()).note);
    }
    expect(notes).toEqual([undefined, undefined, 'Close', 'Close']);
  });
});

describe('an archive', () => {
  it("withholds private notes even from an organiser's download, and is then always signed", async () => {
    const { league } = await leagueWithNotes();
    const { verifierKey } = await league.get();
    for (const query of [undefined, { signed: false }]) {
      const archive = await archiveOf(league, query);
      expect(notesIn(archive)).toEqual([]);
      const { report } = await verifyArchive(fileWith(archive), { verifierKey });
      expect(report).toMatchObject({ ok: true, withheldNotes: 4 });
    }
  });

  it('holds them for an organiser or an auditor who asks, and for nobody else', async () => {
    const { league, ada } = await leagueWithNotes();
    for (const role of ['organiser', 'auditor'] as const)
      expect(notesIn(await archiveOf(await service.as(league, role), { privateNotes: true }))).toEqual(
        ALL_FOUR,
      );
    for (const reader of [await service.as(league, 'player', ada), service.client(null).league(league.slug)])
      await expect(reader.archive({ privateNotes: true })).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('is signed unless signed is false, which passes unless a key is pinned', async () => {
    const league = await service.newLeague();
    const { verifierKey } = await league.get();
    expect(recordsOf(await archiveOf(league))[0]).toMatchObject({ version: 2, verifierKey });

    const unsigned = await archiveOf(league, { signed: false });
    const [header] = recordsOf(unsigned);
    expect([header.version, header.verifierKey, header.checkpoint]).toEqual([2, undefined, undefined]);
    expect((await verifyArchive(fileWith(unsigned))).report.problems).toEqual([]);
    expect((await verifyArchive(fileWith(unsigned), { verifierKey })).report.problems).toMatchObject([
      { code: 'bad-signature' },
    ]);
  });

  it('fails if it withholds a note and has lost its signature', async () => {
    const [header, ...records] = recordsOf(await archiveOf((await leagueWithNotes()).league));
    const stripped = ndjson([{ ...header, verifierKey: undefined, checkpoint: undefined }, ...records]);
    const { problems } = (await verifyArchive(fileWith(stripped))).report;
    expect(problems.map(({ code }) => code)).toEqual(Array(4).fill('missing-text'));
  });
});
