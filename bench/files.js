import { playerFile, Service } from './contenders.js';
import { scaling } from './scaling.js';

const PLAYERS = { small: 20_000, large: 200_000 };

export async function files({ report, newDatabase, rounds }) {
  const stores = { small: await newDatabase(), large: await newDatabase() };
  const setting = { report, stores, rounds: Math.min(rounds, 3) };
  const file = (size) => playerFile(0, PLAYERS[size], (n) => (n * 7919) % 100_000);
  const bytes = { small: file('small'), large: file('large') };

  await scaling(setting, ['Import, 200,000 players', '20,000'], async ({ client }, size, round) => {
    await client.createLeague({ slug: `round-${round}` });
    await client.league(`round-${round}`).importPlayers(bytes[size]);
  });
  await scaling(setting, ['Export, 200,000 players', '20,000'], async ({ client }, size, round) => {
    const { byteLength } = await (await client.league(`round-${round}`).exportBoard()).arrayBuffer();
    if (byteLength !== bytes[size].length)
      throw new Error('The export is not as long as the file that was imported.');
  });

  for (const store of Object.values(stores)) {
    const service = await Service.start(store);
    await service.auditAll();
    await service.stop();
  }
}
