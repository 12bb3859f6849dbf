import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stopRequests } from './signals.js';
import { isOutputClosed, prompt, say } from './terminal.js';

/** The input has ended, Ctrl-C was pressed, or nobody reads the output any more. */
export class PlayerLeft extends Error {}

/** Lines typed or piped. The terminal does the echoing, so there is no mode to restore however the program ends. */
export class Keyboard {
  private readonly stop = stopRequests();
  private readonly reader = createInterface({ input: process.stdin, crlfDelay: Infinity, signal: this.stop });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private ended = false;
  private upcoming = this.readAhead();

  async ask(question: string): Promise<string> {
    prompt(question);
    const line = await this.upcoming;
    if (line === undefined || this.isAbandoned()) this.leave();
    this.upcoming = this.readAhead();
    return line;
  }

  /** Asks until the answer, whatever its case, is one of the choices. */
  async choose<T>(question: string, choices: Record<string, T>): Promise<T> {
    for (;;) {
      const typed = (await this.ask(question)).trim().toLowerCase();
      if (Object.hasOwn(choices, typed)) return choices[typed] as T;
    }
  }

  confirm(question: string): Promise<boolean> {
    return this.choose(`${question} (y/n)? `, { y: true, yes: true, n: false, no: false });
  }

  /** Lets time pass, unless the player has left. */
  async wait(delayMs: number): Promise<void> {
    await sleep(delayMs);
    if (this.ended || this.isAbandoned()) this.leave();
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }

  private async readAhead(): Promise<string | undefined> {
    // A terminal that has hung up fails the read, where a pipe would end.
    const next = await this.lines.next().catch(() => undefined);
    if (next && !next.done) return next.value;
    this.ended = true;
    return undefined;
  }

  private isAbandoned(): boolean {
    return this.stop.aborted || isOutputClosed();
  }

  private leave(): never {
    // No Enter was echoed, so the cursor still stands after the prompt.
    if (process.stdout.isTTY) say();
    throw new PlayerLeft();
  }
}
