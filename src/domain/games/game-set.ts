import type { Game } from '../state.js';
import type { Rules } from './game-definition.js';

/** The games that a service or a checker can run, with every version of their rules. */
export class GameSet {
  private readonly versions = new Map<string, Rules[]>();

  constructor(
    private readonly builtIn: readonly Rules[],
    readonly own: readonly Rules[] = [],
  ) {
    for (const rules of [...builtIn, ...own].toSorted((a, b) => a.rules - b.rules)) {
      if (this.find(rules)) throw new Error(`Version ${rules.rules} of ${rules.kind} is defined twice.`);
      this.versions.set(rules.kind, [...(this.versions.get(rules.kind) ?? []), rules]);
    }
  }

  /** The latest version of each kind, which new games get. */
  get offered(): Rules[] {
    return [...this.versions.values()].flatMap((versions) => versions.slice(-1));
  }

  get titles(): Record<string, string> {
    return Object.fromEntries(this.offered.map(({ kind, title }) => [kind, title]));
  }

  with(own: readonly Rules[]): GameSet {
    return new GameSet(this.builtIn, [...this.own, ...own]);
  }

  mapOwn(change: (rules: Rules) => Rules): GameSet {
    return new GameSet(this.builtIn, this.own.map(change));
  }

  latest(kind: string): Rules | undefined {
    return this.versions.get(kind)?.at(-1);
  }

  find({ kind, rules }: Pick<Game, 'kind' | 'rules'>): Rules | undefined {
    return this.versions.get(kind)?.find((version) => version.rules === rules);
  }

  isBuiltIn(kind: string): boolean {
    return this.builtIn.some((rules) => rules.kind === kind);
  }
}
