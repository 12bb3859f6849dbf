import { TABLE_NAMES } from '../dist/src/formats/tables/names.js';
import { grown } from './history.js';
import { scaling } from './scaling.js';

export async function tables({ report, newDatabase, rounds }, events = 1_000_000) {
  const stores = { small: await grown(newDatabase, events / 10), large: await grown(newDatabase, events) };
  const [large, small] = [events, events / 10].map((count) => count.toLocaleString('en'));
  await scaling(
    { report, stores, rounds: Math.min(rounds, 3) },
    [`All six tables, ${large} events`, small],
    async ({ client }) => {
      for (const name of TABLE_NAMES)
        await (await client.league('played').tables.download(name)).body.pipeTo(new WritableStream());
    },
  );
}
