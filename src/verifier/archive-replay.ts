import { type ArchiveRecord, type Header, parseArchiveLine } from '../formats/archive.js';
import type { Progress } from '../proofs/reports.js';
import { lineBatches } from './archive-file.js';
import { Lookahead, LOOKED_FOR } from './lookahead.js';
import { Replay, type ReplayOptions } from './replay.js';

/** One league's part of a file. An archive has one; a backup may have several. */
export interface Section {
  header: Header;
  firstLine: number;
  lookahead: Lookahead;
}

const EVENT_LINE = '{"record":"event",';
const LOOKED_FOR_EVENT = new RegExp(`"(?:${LOOKED_FOR.join('|')})"`);

/** Only a signed file of version 2 or later may leave a note out. */
function mayWithhold(header?: Header): boolean {
  return header?.checkpoint !== undefined && header.version > 1;
}

/** The first reading: headers, texts, voids and snapshots. Or why the file is no archive at all. */
export async function survey(path: string): Promise<[Section, ...Section[]] | string> {
  const sections: Section[] = [];
  let lineNumber = 0;
  for await (const lines of lineBatches(path)) {
    for (const line of lines) {
      lineNumber++;
      const lookahead = sections.at(-1)?.lookahead;
      if (lookahead && line.startsWith(EVENT_LINE) && !LOOKED_FOR_EVENT.test(line)) continue;
      const record = parseArchiveLine(line);
      if (typeof record === 'string') {
        if (!lookahead) return `Line 1 ${record}. This is no archive that playledger can read.`;
      } else if (record.record === 'header') {
        sections.push({ header: record, firstLine: lineNumber, lookahead: new Lookahead() });
      } else if (!lookahead) return 'Line 1 is not the header of a playledger archive.';
      else if (record.record === 'text') lookahead.texts.add(record);
      else if (record.record === 'withheld' && mayWithhold(sections.at(-1)?.header))
        lookahead.texts.withheld.add(record.digest);
      else if (record.record === 'event') lookahead.see(record.event);
    }
  }
  const [first, ...others] = sections;
  return first ? [first, ...others] : 'The file is empty.';
}

/** The second reading of one section: takes its lines in order, and replays its events. */
export class SectionReplay {
  readonly replay: Replay;
  ended = false;

  constructor(
    readonly section: Section,
    options?: ReplayOptions,
  ) {
    const { league, format, version, verifierKey = '', checkpoint = '' } = section.header;
    const mustBeSigned = format === 'playledger-backup' && version > 1;
    const signing = mustBeSigned || verifierKey + checkpoint !== '' ? { verifierKey, checkpoint } : undefined;
    this.replay = new Replay(league, section.lookahead, { ...options, signing });
  }

  read(line: string, lineNumber: number): ArchiveRecord | undefined {
    const record = parseArchiveLine(line);
    if (typeof record === 'string') {
      if (line.trim() !== '') this.refuse(`Line ${lineNumber} ${record}.`);
      return undefined;
    }
    if (this.ended || (record.record === 'header' && lineNumber !== this.section.firstLine)) {
      this.refuse(
        `Line ${lineNumber} is no part of the archive that began on line ${this.section.firstLine}.`,
      );
      return undefined;
    }
    if (record.record === 'event') this.replay.push(record.event);
    else if (record.record === 'end') this.ended = true;
    return record;
  }

  finish(): void {
    const { head } = this.section.header;
    if (!this.ended && this.replay.nextPosition > head.position) {
      // Its texts were cut off with it, so their absence says nothing more.
      this.replay.problems.add(head.position, 'cut-off', 'The file is cut off: its last record is missing.');
    } else {
      this.replay.finish(head);
    }
  }

  private refuse(message: string): void {
    const position = Math.min(this.replay.nextPosition, this.section.header.head.position);
    this.replay.problems.add(position, 'bad-archive', message);
  }
}

/** Gives each section's lines to its own replay, and each replay back once it has finished. */
export async function* replaySections(
  path: string,
  sections: readonly [Section, ...Section[]],
  begin: (section: Section) => SectionReplay,
  onProgress?: (progress: Progress) => void,
): AsyncGenerator<SectionReplay> {
  let current = begin(sections[0]);
  let next = 1;
  let lineNumber = 0;
  for await (const lines of lineBatches(path, onProgress)) {
    for (const line of lines) {
      const section = sections[next];
      if (++lineNumber === section?.firstLine) {
        current.finish();
        yield current;
        current = begin(section);
        next++;
      }
      current.read(line, lineNumber);
    }
  }
  current.finish();
  yield current;
}
