import { expect, it } from '@jest/globals';
import { useService } from '../../support/service.js';

const service = useService();

it('a repeat of an award has the status and the body of its first answer', async () => {
  const league = await service.newLeague();
  const { id } = await league.addPlayer('Ada');
  const award = async (key: string) => {
    const { status, body } = await service.request(
      'POST',
      `/v1/leagues/${league.slug}/players/${id}/awards`,
      {
        json: { ref: 'quiz', points: 5 },
        headers: { 'idempotency-key': key },
      },
    );
    return { status, body };
  };
  const first = [await award('pays'), await award('finds-it-paid')];
  expect(first.map(({ status }) => status)).toEqual([201, 200]);
  expect([await award('pays'), await award('finds-it-paid')]).toEqual(first);
});

it('pays each ref once when copies come at once, on any instance, and shares batches with other writes', async () => {
  const league = await service.newLeague();
  const { id } = await league.addPlayer('Ada');
  const far = (await service.anotherInstance()).client().league(league.slug);
  const awards = Array.from({ length: 60 }, (_, n) =>
    (n % 2 ? league : far).award(id, { ref: `run-${n % 15}`, points: 1 }),
  );
  const checkpoints = new Set((await Promise.all(awards)).map(({ receipt }) => receipt.checkpoint));
  expect(await league.player(id)).toMatchObject({ points: 115 });
  expect(checkpoints.size).toBeLessThan(15);
  await expect(far.award(id, { ref: 'run-3', points: 2 })).rejects.toMatchObject({
    code: 'idempotency-key-reused',
  });
  expect((await league.audit()).problems).toEqual([]);
});
