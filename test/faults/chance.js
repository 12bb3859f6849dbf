import { hash } from 'node:crypto';

/** Seeded choices. Each name has a stream of its own, so one client's timing does not shift another's choices. */
export function chance(seed, name) {
  let drawn = 0;
  const fraction = () => parseInt(hash('sha1', `${seed} ${name} ${drawn++}`).slice(0, 8), 16) / 2 ** 32;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    pick: (items) => items[between(0, items.length - 1)],
    shuffled: (items) =>
      items
        .map((item) => ({ item, place: fraction() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
