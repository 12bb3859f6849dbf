import type { Progress } from '../client/index.js';

// Control characters, line separators, and the bidi embeddings, overrides and isolates.
const ACTIVE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const ACTIVE_OR_LINE_END = new RegExp(`(\\r?\\n)|${ACTIVE.source}`, 'gu');
const ERASE_LINE = '\r\u001b[K';

/** Whoever read standard output has gone, as `head` does once it has seen enough. */
export class OutputClosed extends Error {}

let outputClosed = false;
let shownProgress = '';

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line that a terminal shows and does not obey. */
export function inert(text: string): string {
  return text.replace(ACTIVE, escaped);
}

/** The escapes are JSON's own, so a JSON export or an archive means the same afterwards. */
export function inertLines(text: string): string {
  return text.replace(ACTIVE_OR_LINE_END, (found, lineEnd?: string) => lineEnd ?? escaped(found));
}

export function watchOutput(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (!outputClosed && error.code !== 'EPIPE') {
      note(`playledger: Cannot write to standard output: ${error.message}`);
      process.exitCode = 1;
    }
    outputClosed = true;
  });
}

export function isOutputClosed(): boolean {
  return outputClosed;
}

export function prompt(question: string): void {
  clearProgress();
  process.stdout.write(inert(question));
}

/** A line of the result. */
export function say(line = ''): void {
  clearProgress();
  process.stdout.write(`${inert(line)}\n`);
}

/** A cause or a remark, which is no part of the result. */
export function note(line: string): void {
  clearProgress();
  process.stderr.write(`${inert(line)}\n`);
}

/** A part of a long result. It waits for a slow reader, so that memory stays flat. */
export function print(part: string | Uint8Array): Promise<void> {
  clearProgress();
  return new Promise((resolve, reject) => {
    process.stdout.write(typeof part === 'string' ? inertLines(part) : part, (error) =>
      error ? reject(new OutputClosed()) : resolve(),
    );
  });
}

export function showProgress(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || text === shownProgress) return;
  shownProgress = text;
  process.stderr.write(ERASE_LINE + inert(text));
}

export function clearProgress(): void {
  if (shownProgress) process.stderr.write(ERASE_LINE);
  shownProgress = '';
}

export function progressOf(work: string): (progress: Progress) => void {
  showProgress(`${work}…`);
  return ({ done, total }) => {
    if (total > 0) showProgress(`${work}… ${Math.min(100, Math.floor((done / total) * 100))}%`);
  };
}
