/** The chance of winning at least `wins` of `throws` against a fair hand. */
export function chanceOfWinning(wins: number, throws: number): number {
  // The sum is worked out in logarithms, since the first terms of a long run are too small for a number.
  let logOfExactly = throws * Math.log(2 / 3);
  let chance = 0;
  for (let count = 0; count <= throws; count++) {
    if (count >= wins) chance += Math.exp(logOfExactly);
    logOfExactly += Math.log((throws - count) / (2 * (count + 1)));
  }
  return chance;
}
