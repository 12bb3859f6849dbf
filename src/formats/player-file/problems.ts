import { type LineError, Refusal } from '../../domain/refusal.js';

const MOST_LISTED = 50;
const MOST_QUOTED_CHARACTERS = 40;

/** A piece of the file, safe to print on one line of a terminal. */
export function quoted(text: string): string {
  const shown = Array.from(text.slice(0, 2 * MOST_QUOTED_CHARACTERS))
    .slice(0, MOST_QUOTED_CHARACTERS)
    .join('');
  const escaped = shown.replace(
    /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `"${escaped}${shown.length < text.length ? '…' : ''}"`;
}

/** Errors or warnings: the first few in full, and a count of the rest. */
export class Problems {
  count = 0;
  private readonly first: LineError[] = [];

  constructor(private readonly noun: string) {}

  add(line: number, message: string): void {
    if (this.count++ <= MOST_LISTED) this.first.push({ line, message });
  }

  list(): LineError[] {
    const unlisted = this.first[MOST_LISTED];
    if (!unlisted || this.count === this.first.length) return this.first;
    const message = `${(this.count - MOST_LISTED).toLocaleString('en')} more ${this.noun} from this line on.`;
    return [...this.first.slice(0, MOST_LISTED), { line: unlisted.line, message }];
  }
}

export function invalidFile(errors: LineError[], count = errors.length): Refusal {
  const first = errors.slice(0, 1).map(({ line, message }) => `Line ${line}: ${message}`);
  const others = count > 1 ? [`The file has ${count.toLocaleString('en')} problems in all.`] : [];
  return new Refusal('invalid-file', [...first, ...others].join(' '), errors);
}

/** A fault after which the rest of the file cannot be judged. */
export function unreadable(line: number, message: string): Refusal {
  return invalidFile([{ line, message }]);
}
