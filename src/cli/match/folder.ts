import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { UsageError } from '../failure.js';

/** Where a match has its store: a temporary folder, or the new or empty one of --keep. */
export class MatchFolder {
  readonly path: string;
  /** Set once the store is worth keeping, so that a match that never began leaves the folder fit for the next try. */
  isKept = false;

  private readonly existed: boolean;

  constructor(keep?: string) {
    this.existed = keep !== undefined && existsSync(keep);
    this.path = keep === undefined ? mkdtempSync(join(tmpdir(), 'playledger-match-')) : resolve(keep);
    if (this.existed && readdirSync(this.path).length > 0)
      throw new UsageError(`--keep needs a new or empty folder, and ${this.path} holds files.`);
  }

  removeUnlessKept(): void {
    if (this.isKept) return;
    const paths = this.existed ? readdirSync(this.path).map((name) => join(this.path, name)) : [this.path];
    for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  }
}
