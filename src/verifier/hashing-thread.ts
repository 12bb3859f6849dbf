// The entry of a second thread. It says whether every hash of an archive holds, and nothing of which does not.
import { parentPort, workerData } from 'node:worker_threads';
import { parseArchiveLine } from '../formats/archive.js';
import { type Checkpoint, parseCheckpoint } from '../proofs/checkpoint.js';
import { GrowingTree } from '../proofs/growing-tree.js';
import { eventHash, ZERO_HASH } from '../proofs/node/hashes.js';
import { NODE } from '../proofs/node/node-primitives.js';
import { lineBatches } from './archive-file.js';

async function hashesHold(path: string): Promise<boolean> {
  const tree = new GrowingTree(NODE);
  let claimed: Checkpoint | undefined;
  let last = ZERO_HASH;
  for await (const lines of lineBatches(path)) {
    for (const line of lines) {
      const record = parseArchiveLine(line);
      if (typeof record === 'string') continue;
      if (record.record === 'header') claimed = parseCheckpoint(record.checkpoint ?? '');
      if (record.record !== 'event') continue;
      last = eventHash(last, record.event);
      if (last !== record.event.hash) return false;
      if (claimed) tree.add(last);
    }
    tree.trim();
  }
  return !claimed || (claimed.size === tree.size && claimed.root === tree.root);
}

// An event may be of any shape, and have no hash at all.
parentPort?.postMessage(await hashesHold(workerData as string).catch(() => false));
