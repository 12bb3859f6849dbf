// Who moves first. A player's colours are those of the games that they played, in order.
export const WHITE = 1;
export const BLACK = -1;

export type Colour = typeof WHITE | typeof BLACK;

export interface ColourClaim {
  /** The colour that evens out the player's games, or else alternates. It is 0 before their first game. */
  due: number;
  /** How many more games they had with one colour than with the other. */
  lead: number;
  /** Whether that colour would be their third running, or their third more than the other. */
  barsWhite: boolean;
  barsBlack: boolean;
}

export function claimOf(colours: readonly Colour[]): ColourClaim {
  const balance = colours.reduce<number>((total, colour) => total + colour, 0);
  const [last = 0, before] = [colours.at(-1), colours.at(-2)];
  const bars = (colour: Colour): boolean => balance * colour >= 2 || (last === colour && before === colour);
  return {
    due: -(Math.sign(balance) || last),
    lead: Math.abs(balance),
    barsWhite: bars(WHITE),
    barsBlack: bars(BLACK),
  };
}

/** How many of the two get a colour that they must not have. */
export function barredColours(white: ColourClaim, black: ColourClaim): number {
  return Number(white.barsWhite) + Number(black.barsBlack);
}

/** How many of the two do not get the colour that they are due. */
export function missedColours(white: ColourClaim, black: ColourClaim): number {
  return Number(white.due === BLACK) + Number(black.due === WHITE);
}

/** Above 0 if `a` should have White, below if `b` should, and 0 if both have the same claim. */
export function claimToWhite(a: ColourClaim, b: ColourClaim): number {
  return (
    barredColours(b, a) - barredColours(a, b) ||
    missedColours(b, a) - missedColours(a, b) ||
    a.due * (a.lead - b.lead)
  );
}
