import { playerFile, Service } from './contenders.js';
import { counted } from './report.js';
import { scaling } from './scaling.js';

export async function files({ report, newDatabase, sized }) {
  const sizes = sized({ small: 20_000, large: 200_000 }, { small: 100, large: 1_000 });
  const stores = { small: await newDatabase(), large: await newDatabase() };
  const setting = { report, stores, sizes, of: 'players' };
  const file = (size) => playerFile(0, sizes[size], (n) => (n * 7919) % 100_000);
  const bytes = { small: file('small'), large: file('large') };

  const imported = await scaling(setting, 'Import', async ({ client }, size) => {
    await client.createLeague({ slug: 'imported' });
    await client.league('imported').importPlayers(bytes[size]);
  });
  report.figure(`Import, ${counted(sizes.large)} players: time`, imported.value, 's', { atMost: 11.3 });
  await scaling(setting, 'Export', async ({ client }, size) => {
    const { byteLength } = await (await client.league('imported').exportBoard()).arrayBuffer();
    if (byteLength !== bytes[size].length)
      throw new Error('The export is not as long as the file that was imported.');
  });

  for (const store of Object.values(stores)) {
    const service = await Service.start(store);
    await service.auditAll();
    await service.stop();
  }
}
