import { NODE } from '../../dist/src/proofs/node/node-primitives.js';
import { VerifierKey } from '../../dist/src/proofs/checkpoint.js';
import { GrowingTree } from '../../dist/src/proofs/growing-tree.js';
import { until } from './waiting.js';
import { deliveryProblems } from './webhook.js';

/** Checkpoints that all have the final log's root at their size cannot disagree with each other. */
function strayCheckpoints(verifierKey, receipts, log) {
  const [key, tree] = [VerifierKey.parse(NODE, verifierKey), new GrowingTree(NODE)];
  const roots = log.map(({ hash }) => (tree.add(hash), tree.root));
  const isStray = ({ size, root }) => root === undefined || roots[size - 1] !== root;
  return receipts.map((receipt) => key.openReceipt(receipt)).filter(isStray).length;
}

async function logOf(instance, path) {
  const log = [];
  for (let cursor = ''; cursor !== undefined;) {
    const { items, next } = await instance.ask('GET', `${path}/events?limit=1000${cursor}`);
    for (const { position, commandEnd, hash, actor, type, at, data } of items)
      log.push({ position, commandEnd, hash, actor, type, at, data });
    cursor = next ? `&cursor=${next}` : undefined;
  }
  return log;
}

/** The clients' receipts and the log's commands must pair off, one to one. */
export function compare(receipts, log) {
  const hashes = new Map(log.map(({ position, hash }) => [position, hash]));
  const receipted = new Set(receipts.map(({ hash }) => hash));
  const commands = log.filter(
    ({ position, commandEnd, actor }) => position === commandEnd && actor !== 'system',
  );
  const counts = {
    'acknowledged receipts are not in the log': receipts.filter(
      ({ position, hash }) => hashes.get(position) !== hash,
    ).length,
    'receipts were given for two commands': receipts.length - receipted.size,
    'commands are in the log with no receipt, so they acted twice or in secret': commands.filter(
      ({ hash }) => !receipted.has(hash),
    ).length,
    'gaps are in the positions': log.filter(
      ({ position }, at) => position !== (log[at - 1]?.position ?? 0) + 1,
    ).length,
  };
  return Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}.` : []));
}

/** Each tournament of four has three rounds, and each of its six pairings one game. */
function tournamentProblems(log) {
  const count = (wanted) => log.filter(({ type }) => type === wanted).length;
  const pairings = log.flatMap(({ data }) => data.pairing ?? []);
  const tournaments = count('TournamentCreated');
  const isExact =
    count('RoundOpened') === 3 * tournaments &&
    pairings.length === 6 * tournaments &&
    new Set(pairings).size === pairings.length;
  return isExact
    ? []
    : [`${tournaments} tournaments opened ${count('RoundOpened')} rounds and ${pairings.length} games.`];
}

/** Only games in which nobody moves run out, so each must have had one whole turn outside the downtimes. */
function timeProblems(log, downtimes) {
  const openings = new Map(
    log.filter(({ type }) => type === 'GameOpened').map((event) => [event.data.gameId, event]),
  );
  return log.flatMap(({ at, data }) => {
    if (!['timeout', 'abandoned'].includes(data.reason)) return [];
    const opening = openings.get(data.gameId);
    const [openedMs, endedMs] = [Date.parse(opening.at), Date.parse(at)];
    const overlaps = downtimes.map(
      ({ fromMs, untilMs }) => Math.min(untilMs, endedMs) - Math.max(fromMs, openedMs),
    );
    const downMs = overlaps.reduce((sum, ms) => sum + Math.max(ms, 0), 0);
    const shortMs = opening.data.turnSeconds * 1000 - (endedMs - openedMs - downMs);
    if (shortMs <= 0) return [];
    const extensions = log.filter((each) => each.type === 'TurnExtended' && each.data.gameId === data.gameId);
    const facts = {
      openedMs,
      endedMs,
      extensions: extensions.map((each) => ({ at: each.at, ...each.data })),
      downtimes: downtimes.filter((_, index) => overlaps[index] > 0),
    };
    return `A game lost ${shortMs} ms to time in which nobody could move: ${JSON.stringify(facts)}`;
  });
}

/** Reads each league's whole log, and has it audited. */
export async function examine(instance, leagues, downtimes = []) {
  const findings = { events: 0, extended: 0, problems: [] };
  for (const { slug, path, receipts, receiver } of leagues) {
    const isOver = async () =>
      (await instance.ask('GET', `${path}/tournaments`)).items.every(({ status }) => status !== 'running');
    await until('the tournaments to end', isOver, { limitMs: 60_000, pauseMs: 250 });
    const log = await logOf(instance, path);
    const audit = await instance.ask('POST', `${path}/audits`, { body: { receipts: receipts.slice(-100) } });
    const problems = [...compare(receipts, log), ...tournamentProblems(log), ...timeProblems(log, downtimes)];
    const stray = strayCheckpoints((await instance.ask('GET', path)).verifierKey, receipts, log);
    if (stray > 0) problems.push(`${stray} receipts have a checkpoint or path that is not of the final log.`);
    if (receiver) problems.push(...(await deliveryProblems(receiver, log)));
    if (!audit.ok) problems.push(`The audit fails: ${audit.problems[0].message}`);
    findings.events += log.length;
    findings.extended += log.filter(({ type }) => type === 'TurnExtended').length;
    findings.problems.push(...problems.map((problem) => `${slug}: ${problem}`));
  }
  return findings;
}
