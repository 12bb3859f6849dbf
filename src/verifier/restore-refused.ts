/** A refusal to restore keeps its lines apart, because a terminal escapes every line break that a message holds. */
export class RestoreRefused extends Error {
  readonly lines: string[];

  constructor(reason: string, { details = [], cause }: { details?: string[]; cause?: unknown } = {}) {
    const lines = [`Nothing was restored. ${reason}`, ...details];
    super(lines.join('\n'), { cause });
    this.lines = lines;
  }
}
