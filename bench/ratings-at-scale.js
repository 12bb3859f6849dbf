import { Service } from './contenders.js';
import { longLadder } from './ratings.js';

export async function ratingsAtScale(run) {
  const service = await Service.start(await run.newDatabase());
  await longLadder(service, run, 200_000);
  await service.auditAll();
  await service.stop();
}
