import { setImmediate } from 'node:timers/promises';

interface Gathering<Item, Result> {
  items: Item[];
  result: Promise<Result>;
}

/**
 * A look-up that many make at once. For each key one runs at a time, and whoever asks meanwhile shares the next.
 * So each gets a result that was read after they asked.
 */
export class BatchLoader<Item, Result> {
  private readonly running = new Map<string, Promise<Result>>();
  private readonly next = new Map<string, Gathering<Item, Result>>();

  constructor(private readonly lookUp: (key: string, items: Item[]) => Promise<Result>) {}

  ask(key: string, item: Item): Promise<Result> {
    let gathering = this.next.get(key);
    if (!gathering) {
      const items: Item[] = [];
      // Requests that are already on their sockets join it.
      const run = (): Promise<Result> => setImmediate().then(() => this.run(key, items));
      this.next.set(key, (gathering = { items, result: this.running.get(key)?.then(run, run) ?? run() }));
    }
    gathering.items.push(item);
    return gathering.result;
  }

  private run(key: string, items: Item[]): Promise<Result> {
    this.next.delete(key);
    const result = this.lookUp(key, items).finally(() => this.running.delete(key));
    this.running.set(key, result);
    return result;
  }
}
