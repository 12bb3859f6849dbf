/** Every seat shows a number, which is its score. The highest wins. */
export const showdown = (fewestSeats: number) => ({
  kind: 'showdown',
  title: 'Showdown',
  rules: 1,
  seats: { min: fewestSeats, max: 8 },
  setup: ({ seats }) => Array.from({ length: seats }, () => null),
  toMove: (shown, { forfeited }) =>
    [...shown.keys()].filter((seat) => shown[seat] === null && !forfeited[seat]),
  check() {},
  play: (shown, { number }, { seat }) => shown.with(seat, number),
  results(shown, { forfeited }) {
    if (shown.some((number, seat) => number === null && !forfeited[seat])) return undefined;
    const numbers = shown.map((number) => number ?? -Infinity);
    return numbers.map((own, seat) => ({
      place: 1 + numbers.filter((other) => other > own).length,
      score: shown[seat] ?? 0,
    }));
  },
  view: (shown) => shown,
});
