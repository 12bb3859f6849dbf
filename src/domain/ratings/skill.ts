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

interface Team {
  place: number;
  strength: number;
}

const strengthOf = (teams: Team[]): number => sum(teams.map(({ strength }) => strength));

/**
 * The model fills the places from the top, each by a choice among the teams that are left. Teams that tie fill their
 * places in an unknown order, so each counts in a choice by the chance that it is still left. Among equals, a tie is
 * then worth the mean of the places that it covers. The paper's own rule makes it worth less than the place below.
 */
function evidenceOf(teams: Team[]): { surprise: number; information: number }[] {
  const choices = teams.map((team) => {
    const tied = teams.filter(({ place }) => place === team.place);
    const behind = strengthOf(teams.filter(({ place }) => place > team.place));
    const left = tied.length - tied.indexOf(team);
    return { place: team.place, left, behind, field: behind + (strengthOf(tied) * left) / tied.length };
  });
  return teams.map((team) => {
    const rivals = teams.filter((other) => other !== team && other.place === team.place);
    const meanRival = rivals.length > 0 ? strengthOf(rivals) / rivals.length : 0;
    let [surprise, information] = [0, 0];
    for (const { place, left, behind, field } of choices) {
      if (place < team.place) {
        const chance = team.strength / field;
        surprise -= chance;
        information += chance * (1 - chance);
      } else if (place === team.place) {
        // Of the orders of the tie, it is chosen here in one share, and passed over in `left - 1` shares.
        const shares = rivals.length + 1;
        const chance = team.strength / (behind + team.strength + (left - 1) * meanRival);
        surprise += (1 - chance - (left - 1) * chance) / shares;
        information += (left * chance * (1 - chance)) / shares;
      }
    }
    return { surprise, information };
  });
}

/** Each side's skills after a game. A lower place is better, and equal ones tie. */
export function skillsAfter(sides: readonly { skills: Skill[]; place: number }[]): Skill[][] {
  const varianceOf = ({ sigma }: Skill): number => sigma ** 2 + TAU ** 2;
  const meanSize = sum(sides.map(({ skills }) => skills.length)) / sides.length;
  // Among more than two sides all count as of one size, or a large team would gain less for a better place.
  const totalOf = (figures: number[]): number =>
    sum(figures) * (sides.length > 2 ? meanSize / figures.length : 1);
  const variances = sides.map(({ skills }) => totalOf(skills.map(varianceOf)));
  const spread = Math.sqrt(sum(variances) + sides.length * BETA ** 2);
  const evidence = evidenceOf(
    sides.map(({ skills, place }) => ({
      place,
      strength: Math.exp(totalOf(skills.map(({ mu }) => mu)) / spread),
    })),
  );

  return sides.map(({ skills }, index) => {
    const variance = variances[index] ?? 0;
    const { surprise = 0, information = 0 } = evidence[index] ?? {};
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
