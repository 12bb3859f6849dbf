import { Service } from './contenders.js';
import { longLadder, wideLadder } from './ratings.js';

export async function ratingsAtScale(run) {
  const service = await Service.start(await run.newDatabase());
  await longLadder(service, run, 200_000);
  await wideLadder(service, run, 100_000);
  await service.auditAll();
  await service.stop();
}
