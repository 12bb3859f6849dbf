// Loaded with --import into a program whose memory and processor time are measured. Both include its threads.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('exit', () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    const usage = { peakMiB: maxRSS / 1024, ownMs: (userCPUTime + systemCPUTime) / 1000 };
    console.error(`usage ${JSON.stringify(usage)}`);
  });
}
