import type { Sql } from '../database/sql.js';
import { definitionOf, gamesTouched, needsOf } from '../rules/commands.js';
import { keyIdOf } from '../rules/rights.js';
import { RECORD_KINDS, type RecordKind, type References } from '../rules/state.js';
import type { LeagueCache } from './league-cache.js';
import type { Submission } from './submission.js';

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

/** Loads all that deciding these commands can ask for, in as few rounds as the longest chain of them has. */
export async function loadNeeds(
  sql: Sql,
  cache: LeagueCache,
  submissions: readonly Submission[],
): Promise<void> {
  const { state } = cache;
  const named = new Needs(cache);
  for (const { envelope, command, texts = [] } of submissions) {
    for (const { digest, text } of texts) state.texts.set(digest, text);
    const keyId = keyIdOf(envelope.actor);
    if (keyId !== undefined) named.wanted.keys.push(keyId);
    named.add(needsOf(state, command), definitionOf(command).creates);
  }
  await cache.load(sql, named.wanted);

  let further = new Needs(cache);
  for (const { command } of submissions) further.wanted.games.push(...gamesTouched(state, command));
  let chains = submissions.flatMap(({ command }) => {
    const steps = definitionOf(command).thenNeeds?.(state, command);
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
}
