import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type LeagueClient, witness, type Witnessed } from '../../client/index.js';
import { isTransient } from '../../client/transport.js';
import { exactly } from '../../domain/fields.js';
import { fits } from '../../formats/check.js';
import { problemOfFlaw } from '../../proofs/blame.js';
import { keyOfFile, parseCheckpoint } from '../../proofs/checkpoint.js';
import { NODE } from '../../proofs/node/node-primitives.js';
import { signedNote, vkey } from '../../proofs/shapes.js';
import { EVIDENCE_OPTION, parsePath, VERIFIER_KEY_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { FAILED, reasonOf, UsageError } from '../failure.js';
import { saveText } from '../files.js';
import { saveEvidence } from '../proof-files.js';
import { stopRequests } from '../signals.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('watch')
  .description('hold a league to the history that it has signed')
  .examples('watch --state main.state --once')
  .requiredOption('--state <file>', "where to keep the league's key and newest checkpoint", parsePath)
  .option('--once', 'check once, and not every ten seconds')
  .addOption(VERIFIER_KEY_OPTION)
  .addOption(EVIDENCE_OPTION);

type Flags = FlagsOf<typeof command>;

const PAUSE_MS = 10_000;
const STATE = exactly({ verifierKey: vkey, checkpoint: signedNote });

/** A damaged file is never replaced: that would forget what the league has signed. */
async function readState(path: string): Promise<Witnessed | undefined> {
  try {
    const state: unknown = JSON.parse(await readFile(path, 'utf8'));
    if (fits(STATE, state)) return state;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    if (!(cause instanceof SyntaxError))
      throw new Error(`Cannot read ${path}: ${reasonOf(cause)}.`, { cause });
  }
  throw new Error(`${path} is no state of playledger watch. Name another file.`);
}

/** Whether the league has kept its word. */
async function check(league: LeagueClient, flags: Flags): Promise<boolean> {
  const kept = await readState(flags.state);
  const key = keyOfFile(NODE, (kept ?? (await league.get())).verifierKey, flags.verifierKey);
  if ('code' in key) throw new Error(problemOfFlaw('The league', key).message);
  if (key.league !== league.slug)
    throw new UsageError(`${flags.state} is of the league ${key.league}. Name it with --league.`);
  const seen = await witness(league, key.text, kept ? [kept.checkpoint] : [], NODE);
  if ('problem' in seen) {
    say(`FAILED: ${seen.problem.message} [${seen.problem.code}]`);
    for (const line of await saveEvidence(seen.evidence, flags.evidence ?? `${flags.state}.evidence.json`))
      say(line);
    return false;
  }
  if (seen.checkpoint === kept?.checkpoint && !flags.once) return true;
  await saveText(flags.state, [`${JSON.stringify(seen)}\n`]);
  const size = counted(parseCheckpoint(seen.checkpoint)?.size ?? 0, 'event');
  say(
    kept
      ? `OK: ${league.slug} has ${size}, and goes on from what it signed before.`
      : `Watching ${league.slug} from ${size} on. Its key is ${key.fingerprint}.`,
  );
  return true;
}

export function run(flags: Flags): Promise<void> {
  return reading(flags, async (league) => {
    const signal = stopRequests();
    const waitOut = (error: unknown): boolean => {
      if (flags.once || !isTransient(error)) throw error;
      note('The service is not answering. Still watching.');
      return true;
    };
    while (await check(league, flags).catch(waitOut)) {
      if (flags.once || !(await sleep(PAUSE_MS, true, { signal }).catch(() => false))) return;
    }
    process.exitCode = FAILED;
  });
}
