// The Plackett–Luce update of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (JMLR, 2011).

export interface Skill {
  mu: number;
  sigma: number;
}

export const NEWCOMER: Skill = { mu: 25, sigma: 25 / 3 };

/** The opponent in Code Break. */
export const COMPUTER: Skill = { mu: 25, sigma: 0 };

const BETA = 25 / 6;
const TAU = 25 / 300;
const KAPPA = 0.0001;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** With no sigmas off, a player who stops when lucky tops the board. With three, playing often counts for too much. */
export function ratingOf({ mu, sigma }: Skill): number {
  return Math.round(500 + 60 * (mu - 2 * sigma));
}

/** Each side's skills after a game. A lower place is better, and equal ones tie. */
export function skillsAfter(sides: readonly { skills: Skill[]; place: number }[]): Skill[][] {
  const varianceOf = ({ sigma }: Skill): number => sigma ** 2 + TAU ** 2;
  const variances = sides.map(({ skills }) => sum(skills.map(varianceOf)));
  const spread = Math.sqrt(sum(variances) + sides.length * BETA ** 2);
  const teams = sides.map(({ skills, place }) => ({
    place,
    strength: Math.exp(sum(skills.map(({ mu }) => mu)) / spread),
  }));
  /** For each side, the choice of it from among all who did no better. */
  const choices = teams.map(({ place }) => ({
    place,
    field: sum(teams.flatMap((other) => (other.place >= place ? other.strength : []))),
    equals: teams.filter((other) => other.place === place).length,
  }));

  return sides.map(({ skills, place }, index) => {
    const [variance = 0, strength = 0] = [variances[index], teams[index]?.strength];
    let [surprise, information] = [0, 0];
    for (const [chosen, choice] of choices.entries()) {
      if (choice.place > place) continue;
      const chance = strength / choice.field;
      surprise += (Number(chosen === index) - chance) / choice.equals;
      information += (chance * (1 - chance)) / choice.equals;
    }
    return skills.map((skill) => {
      const own = varianceOf(skill);
      const narrowing = (own / spread ** 2) * (Math.sqrt(variance) / spread) * information;
      return {
        mu: skill.mu + (own / spread) * surprise,
        sigma: Math.sqrt(own * Math.max(1 - narrowing, KAPPA)),
      };
    });
  });
}
