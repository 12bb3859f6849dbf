import { chance } from './chance.js';
import { Crowd } from './crowd.js';
import { examine } from './findings.js';
import { addWebhook } from './webhook.js';

const LEAST_COMMANDS_BETWEEN_FAULTS = 30;

/** Deals `faults` from shuffled copies of `deck`, evenly over the crowd's commands, and then examines the store. */
export async function ordeal({
  instances,
  deck,
  settle,
  seed,
  faults,
  commands,
  clients,
  endMs,
  onProgress,
}) {
  const luck = chance(seed, 'faults');
  const crowd = new Crowd(instances, { seed });
  const report = { faults: {}, problems: [], crowd };
  await crowd.start({ leagues: 3, clients });
  try {
    await addWebhook(instances[0], crowd.leagues[0]);
    for (let dealt = 1, hand = []; dealt <= faults; dealt++) {
      if (performance.now() > endMs) throw new Error(`Time ran out after ${dealt - 1} faults.`);
      const due = Math.floor((commands * dealt) / (faults + 1));
      await crowd.reach(Math.max(due, crowd.acknowledged + LEAST_COMMANDS_BETWEEN_FAULTS));
      if (hand.length === 0) hand = luck.shuffled(deck);
      const fault = hand.pop();
      await settle?.();
      await fault({ luck, crowd });
      report.faults[fault.name] = (report.faults[fault.name] ?? 0) + 1;
      onProgress?.(dealt, crowd.acknowledged);
    }
    await crowd.reach(Math.max(commands, crowd.acknowledged + LEAST_COMMANDS_BETWEEN_FAULTS));
  } catch ({ message }) {
    report.problems.push(message);
  }
  await settle?.();
  await crowd.stop();
  // If the store cannot be examined, what went wrong before is the likely cause, and must still be told.
  const { events, extended, problems } = await examine(instances[0], crowd.leagues, crowd.downtimes).catch(
    ({ message }) => ({
      events: 0,
      problems: [message],
    }),
  );
  return {
    ...report,
    events,
    extended,
    problems: [...new Set([...problems, ...report.problems, ...crowd.problems])],
  };
}
