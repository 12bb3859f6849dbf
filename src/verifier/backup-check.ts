import { isInBulk, playerIdsOf } from '../domain/events.js';
import type { GameSet } from '../domain/games/game-set.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { isOpen } from '../domain/state.js';
import type { ArchiveRecord } from '../formats/archive.js';
import type { AuditProblem } from '../proofs/findings.js';
import { commitmentOf } from '../proofs/node/draws.js';
import { Signer } from '../proofs/node/signer.js';
import type { Progress } from '../proofs/reports.js';
import { replaySections, type Section, SectionReplay, survey } from './archive-replay.js';

const MOST_PROBLEMS_SHOWN = 5;

export interface CheckedLeague {
  section: Section;
  /** Whether it holds the league's signing key. */
  hasKey: boolean;
  state: 'sound' | 'against-the-rules' | 'damaged';
  /** Those that gave it its state. */
  problems: AuditProblem[];
}

export interface CheckOptions {
  /** Every league of the file, if left out. */
  leagues?: readonly string[];
  games?: GameSet;
  onProgress?: (progress: Progress) => void;
}

/** Also checks that the league can go on: its players exist, and its open games have their seeds. */
class BackupReplay extends SectionReplay {
  private readonly commitments = new Map<string, string>();
  private readonly unapplied: LedgerEvent[] = [];
  private pastEvents = false;
  private hasKey = false;

  override read(line: string, lineNumber: number): ArchiveRecord | undefined {
    const record = super.read(line, lineNumber);
    if (record?.record === 'seed') this.commitments.set(record.gameId, commitmentOf(record.seed));
    if (record?.record === 'signing-key') this.checkKey(record.secret);
    if (record?.record === 'withheld')
      this.replay.problems.addDamage(undefined, 'missing-text', 'A backup must not withhold a note.');
    if (record?.record === 'event') this.checkEvent(record.event, lineNumber);
    if (record) this.pastEvents = record.record !== 'header' && record.record !== 'event';
    return record;
  }

  override finish(): void {
    super.finish();
    if (!this.ended) return;
    for (const game of this.replay.state.games.records.values()) {
      if (!game || !isOpen(game) || game.outside || this.commitments.get(game.id) === game.commitment)
        continue;
      const fault = `The seed of the open game ${game.id} is missing or wrong.`;
      this.replay.problems.addDamage(this.section.header.head.position, 'wrong-seed', fault);
    }
  }

  result(): CheckedLeague {
    const { section, hasKey } = this;
    const damage = this.replay.problems.damage();
    if (damage.length > 0) return { section, hasKey, state: 'damaged', problems: damage };
    const problems = this.replay.problems.list();
    return { section, hasKey, state: problems.length > 0 ? 'against-the-rules' : 'sound', problems };
  }

  private checkKey(secret: string): void {
    const { key } = this.replay.signatures;
    this.hasKey = true;
    if (key && new Signer(secret).verifierKey(key.origin).text === key.text) return;
    this.replay.problems.addDamage(
      undefined,
      'other-key',
      "The secret key is not that of the backup's checkpoint.",
    );
  }

  private checkEvent(event: LedgerEvent, lineNumber: number): void {
    const position = this.replay.nextPosition - 1;
    // A restore keeps a text only if it has met the event that uses it.
    if (this.pastEvents) {
      const fault = `Line ${lineNumber} is out of order: events come before all other records.`;
      this.replay.problems.addDamage(position, 'bad-archive', fault);
    }
    if (this.replay.problems.hasDamage) return; // The event may be of any shape.
    // A command is applied only at its end, and may have added the player itself.
    this.unapplied.push(event);
    if (event.position < event.commandEnd && !isInBulk(event)) return;
    for (const applied of this.unapplied.splice(0)) {
      if (playerIdsOf(applied).every((id) => this.replay.state.players.get(id))) continue;
      const fault = `This ${applied.type} names a player who was never added.`;
      this.replay.problems.addDamage(applied.position, 'wrong-event', fault);
    }
  }
}

/** A league that was not chosen: nothing that is wrong with it matters. */
class PassedOver extends SectionReplay {
  override read(): undefined {
    return undefined;
  }
}

function faultOfChoice(
  sections: Section[],
  chosen: Section[],
  leagues: readonly string[],
): string | undefined {
  if (sections.some(({ header }) => header.format !== 'playledger-backup')) {
    return 'This is an archive, which lacks keys and open seeds. Make a backup with `playledger backup`.';
  }
  const held = sections.map(({ header }) => header.league);
  const missing = leagues.find((league) => !held.includes(league));
  if (missing !== undefined) return `The file has no league ${missing}. It holds: ${held.join(', ')}.`;
  const isTwice = new Set(chosen.map(({ header }) => header.league)).size < chosen.length;
  return isTwice ? 'The file holds the same league twice.' : undefined;
}

/** Replays the chosen leagues of a backup. Or says why the file is no backup of them. */
export async function checkBackup(
  path: string,
  { leagues, games, onProgress }: CheckOptions = {},
): Promise<CheckedLeague[] | string> {
  const sections = await survey(path);
  if (typeof sections === 'string') return sections;
  const isChosen = ({ header }: Section): boolean => leagues?.includes(header.league) ?? true;
  const fault = faultOfChoice(sections, sections.filter(isChosen), leagues ?? []);
  if (fault !== undefined) return fault;

  const begin = (section: Section): SectionReplay =>
    isChosen(section) ? new BackupReplay(section, { games }) : new PassedOver(section);
  const checked = [];
  for await (const replay of replaySections(path, sections, begin, onProgress)) {
    if (replay instanceof BackupReplay) checked.push(replay.result());
  }
  return checked;
}

/** What is wrong with a league, and where. Nothing for a sound one. */
export function findingsOf({ section, state, problems }: CheckedLeague): string[] {
  if (state === 'sound') return [];
  const verdict = state === 'damaged' ? 'is damaged' : 'has a whole chain, but its history breaks the rules';
  return [
    `The league ${section.header.league} ${verdict}:`,
    ...problems
      .slice(0, MOST_PROBLEMS_SHOWN)
      .map(({ position, code, message }) => `  Position ${position ?? 0}: ${message} [${code}]`),
    ...(problems.length > MOST_PROBLEMS_SHOWN ? ['  and more'] : []),
  ];
}
