import type { Progress } from '../client/contract.js';
import type { ArchiveRecord } from '../formats/archive.js';
import { commitmentOf } from '../formats/draws.js';
import { replaySections, type Section, SectionReplay, survey } from '../replay/archive-replay.js';
import { isOpen } from '../rules/state.js';

const MOST_PROBLEMS_SHOWN = 5;

/** Also checks that every open game can go on: its seed is there, and is the one committed to. */
class BackupReplay extends SectionReplay {
  private readonly commitments = new Map<string, string>();
  private pastEvents = false;

  override read(line: string, lineNumber: number): ArchiveRecord | undefined {
    const record = super.read(line, lineNumber);
    if (record?.record === 'seed') this.commitments.set(record.gameId, commitmentOf(record.seed));
    // A restore keeps a text only if it has met the event that uses it.
    if (record?.record === 'event' && this.pastEvents) {
      const fault = `Line ${lineNumber} is out of order: events come before all other records.`;
      this.replay.problems.add(this.replay.nextPosition - 1, 'bad-archive', fault);
    }
    if (record) this.pastEvents = record.record !== 'header' && record.record !== 'event';
    return record;
  }

  override finish(): void {
    super.finish();
    if (!this.ended) return;
    for (const game of this.replay.journal.games.records.values()) {
      if (!game || !isOpen(game) || this.commitments.get(game.id) === game.commitment) continue;
      const fault = `The seed of the open game ${game.id} is missing or wrong.`;
      this.replay.problems.add(this.section.header.head.position, 'wrong-seed', fault);
    }
  }
}

export function refused(reason: string, cause?: unknown): Error {
  return new Error(`Nothing was restored. ${reason}`, { cause });
}

/** The leagues of a backup, if every one of them verifies. */
export async function checkBackup(
  path: string,
  onProgress?: (progress: Progress) => void,
): Promise<Section[]> {
  const sections = await survey(path);
  if (typeof sections === 'string') throw refused(sections);
  if (sections.some(({ header }) => header.format !== 'playledger-backup')) {
    throw refused(
      'This is an archive, which lacks keys and open seeds. Make a backup with `playledger backup`.',
    );
  }
  if (new Set(sections.map(({ header }) => header.league)).size < sections.length) {
    throw refused('The file holds the same league twice.');
  }
  for await (const { replay, section } of replaySections(
    path,
    sections,
    (next) => new BackupReplay(next),
    onProgress,
  )) {
    const problems = replay.report().problems.slice(0, MOST_PROBLEMS_SHOWN);
    const listed = problems.map(({ position, message }) => `\nPosition ${position ?? 0}: ${message}`);
    if (problems.length > 0)
      throw refused(`The league ${section.header.league} does not verify.${listed.join('')}`);
  }
  return sections;
}
