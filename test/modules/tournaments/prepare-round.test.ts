import { expect, it } from '@jest/globals';
import { nextRound } from '../../../src/domain/tournaments/formats.js';
import { prepareRound } from '../../../src/modules/tournaments/prepare-round.js';
import { PaperTournament } from '../../domain/tournaments/paper-tournament.js';

it('pairs a large round in a thread, which holds only for the field that it was paired for', async () => {
  const cup = new PaperTournament('swiss', 101);
  const { record, rounds } = cup;
  cup.play(cup.next()!, (board) => ['1:0', '0:1', '½'][board % 3]!);

  const prepared = await prepareRound(record, rounds, record.playerIds);
  expect(prepared?.pairings).toEqual(cup.next());
  expect(nextRound(record, rounds, record.playerIds, undefined, prepared)).toBe(prepared?.pairings);

  rounds[0]![0]!.games[0]!.points = [0, 1];
  expect(nextRound(record, rounds, record.playerIds, undefined, prepared)).not.toEqual(prepared?.pairings);
});
