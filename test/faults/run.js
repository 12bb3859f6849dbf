// The fault run. docs/reliability.md describes it.
import { Option } from 'commander';
import { failAfter, program, whole } from './flags.js';
import { onEmbedded } from './on-embedded.js';
import { onServer } from './on-server.js';
import { copyWithout, SAFEGUARDS } from './safeguards.js';

const RUNS = { server: onServer, embedded: onEmbedded };
const FULL = {
  server: { faults: 200, commands: 100_000, clients: 96 },
  embedded: { faults: 20, commands: 10_000, clients: 48, firstStarts: 2 },
};
const SHORT = {
  server: { faults: 8, commands: 2_000, clients: 24 },
  embedded: { faults: 4, commands: 500, clients: 12, firstStarts: 1 },
};
const PROBLEMS_SHOWN = 8;
const LAST_CHECK_SECONDS = 300;

const { short, store, without, safeguards, seconds, ...given } = program('npm run faults --')
  .option('--short', 'every kind of fault once or twice, in a minute or two')
  .addOption(new Option('--store <kind>', 'only this store').choices(Object.keys(RUNS)))
  .option('--seed <n>', "of the faults and the clients' moves", whole, 1)
  .option('--faults <n>', 'for each store', whole)
  .option('--commands <n>', 'at least this many, for each store', whole)
  .option('--clients <n>', 'playing at once', whole)
  .option('--seconds <n>', 'fail if it takes longer', whole, 3_600)
  .addOption(new Option('--without <safeguard>', 'run a copy that lacks it').choices(Object.keys(SAFEGUARDS)))
  .option('--safeguards', 'take each safeguard out in turn, and pass if the run notices every time')
  .parse()
  .opts();

const inWords = (name) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function describe({ faults, crowd, events, extended }) {
  const total = Object.values(faults).reduce((sum, count) => sum + count, 0);
  const kinds = Object.entries(faults).map(([name, count]) => `${count} ${inWords(name)}`);
  console.log(`  ${total} faults: ${kinds.join(', ')}`);
  console.log(`  ${crowd.acknowledged} commands acknowledged, ${events} events read back`);
  console.log(`  ${crowd.repeated} had to be repeated, and ${crowd.replayed} of those had already acted`);
  console.log(
    `  ${extended} turns were extended, over ${crowd.downtimes.length} times with no instance serving`,
  );
  const { tries = [], taken = [] } = crowd.leagues[0].receiver ?? {};
  const distinct = new Set(taken.map(({ data }) => data.event.position)).size;
  console.log(
    `  a webhook took ${distinct} events in ${tries.length} tries, ${taken.length - distinct} of them repeats`,
  );
  if (crowd.importsUndone) console.log(`  ${crowd.importsUndone} imports were killed before their commit`);
}

/** Gives the problems. */
async function run(kind, plan, lacking) {
  console.log(`${kind} store, seed ${plan.seed}${lacking ? `, without ${lacking}` : ''}`);
  const startMs = performance.now();
  const onProgress = (faults, commands) =>
    faults % 20 || console.error(`  … ${faults} faults, ${commands} commands`);
  const root = lacking && copyWithout(lacking);
  const report = await RUNS[kind]({ ...plan, root, endMs: seconds * 1000, onProgress }).catch(
    ({ message }) => ({ problems: [message] }),
  );
  if (report.crowd) describe(report);
  for (const problem of report.problems.slice(0, PROBLEMS_SHOWN)) console.log(`  PROBLEM: ${problem}`);
  console.log(`  ${report.problems.length} problems, ${Math.round((performance.now() - startMs) / 1000)} s`);
  return report.problems;
}

async function loseNothing() {
  const kinds = without ? [SAFEGUARDS[without].store] : store ? [store] : Object.keys(RUNS);
  let problems = 0;
  for (const kind of kinds)
    problems += (await run(kind, { ...(short ? SHORT : FULL)[kind], ...given }, without)).length;
  console.log(
    problems > 0
      ? 'FAILED'
      : 'PASSED: nothing lost, nothing twice, no gaps, no game lost to a fault, and every audit passes.',
  );
  return problems === 0;
}

async function noticeEverySafeguard() {
  const missed = [];
  for (const [name, { store: kind, finding }] of Object.entries(SAFEGUARDS)) {
    if (store && store !== kind) continue;
    // A run ends at its first problem, so a long plan costs little.
    const problems = await run(kind, { ...SHORT[kind], faults: 42, firstStarts: 0, ...given }, name);
    if (!problems.some((problem) => finding.test(problem))) missed.push(name);
  }
  console.log(missed.length > 0 ? `FAILED: not noticed: ${missed.join(', ')}.` : 'PASSED: each was noticed.');
  return missed.length === 0;
}

failAfter(seconds + LAST_CHECK_SECONDS);
process.exit((await (safeguards ? noticeEverySafeguard() : loseNothing())) ? 0 : 1);
