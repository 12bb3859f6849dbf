import type { Sql } from '../../database/sql.js';
import { definitionOf, gamesTouched, needsOf } from '../../domain/commands.js';
import { keyIdOf } from '../../domain/rights.js';
import type { Calendar } from '../../domain/scores/periods.js';
import { RECORD_KINDS, type RecordKind, type References } from '../../domain/state.js';
import type { Submission } from '../submission.js';
import type { LeagueCache } from './league-cache.js';

/** Gathers references, less those to records that are new. */
export class Needs {
  readonly wanted = Object.fromEntries(RECORD_KINDS.map((kind) => [kind, [] as string[]])) as Record<
    RecordKind,
    string[]
  >;

  constructor(private readonly cache: LeagueCache) {}

  add(references: References = {}, creates?: RecordKind): void {
    for (const kind of Object.keys(references) as RecordKind[]) {
      for (const id of references[kind] ?? []) {
        if (kind === creates) this.cache.assumeAbsent(kind, id);
        else this.wanted[kind].push(id);
      }
    }
  }
}

/** Loads all that deciding these commands can ask for, in as few rounds as the longest chain of them has. Gives the games that they touch. */
export async function loadNeeds(
  sql: Sql,
  cache: LeagueCache,
  submissions: readonly Submission[],
  calendar?: Calendar,
): Promise<string[]> {
  const { state } = cache;
  const named = new Needs(cache);
  for (const { context, command, texts = [] } of submissions) {
    for (const { digest, text } of texts) state.texts.set(digest, text);
    const keyId = keyIdOf(context.actor);
    if (keyId !== undefined) named.wanted.keys.push(keyId);
    named.add(needsOf(state, command), definitionOf(command).creates);
  }
  await cache.load(sql, named.wanted);

  let further = new Needs(cache);
  const touched = submissions.flatMap(({ command }) => gamesTouched(state, command));
  further.add({ games: touched });
  let chains = submissions.flatMap(({ command }) => {
    const steps = definitionOf(command).thenNeeds?.(state, command, calendar);
    return steps ? [steps[Symbol.iterator]()] : [];
  });
  do {
    chains = chains.filter((chain) => {
      const step = chain.next();
      if (!step.done) further.add(step.value);
      return !step.done;
    });
    await cache.load(sql, further.wanted);
    await cache.loadSeeds(sql, further.wanted.games);
    further = new Needs(cache);
  } while (chains.length > 0);
  return touched;
}
