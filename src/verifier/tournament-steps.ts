import { EVENTS, type LedgerEvent } from '../domain/rulebook.js';
import { eventSentence } from '../domain/sentences.js';
import { listed, nameOf, type Naming } from '../domain/wording.js';
import type { ReportFacts } from '../formats/report.js';
import type { Replay } from './replay.js';

/** More than fit in a report. */
const MOST_STEPS = 5_000;

/** Whether an event concerns a tournament itself, and not one of its games. */
function isOfATournament({ type, data }: LedgerEvent): boolean {
  const { tournaments = [], games = [] } = EVENTS.get(type)?.refers?.(data) ?? {};
  return tournaments.length > 0 && games.length === 0;
}

function forfeitersIn(event: LedgerEvent): string[] {
  return (event.type === 'ResultEntered' ? event.data.forfeited : undefined) ?? [];
}

function stepSentence(event: LedgerEvent, naming: Naming): string {
  const missing = forfeitersIn(event).map((playerId) => nameOf({ playerId }, naming));
  return eventSentence(event, naming) + (missing.length > 0 ? ` Who did not come: ${listed(missing)}.` : '');
}

/** Gathers for a report what people did to tournaments: every step that the service did not take by itself. */
export class TournamentSteps {
  private readonly events: LedgerEvent[] = [];
  private count = 0;

  note(events: readonly LedgerEvent[]): void {
    for (const event of events) {
      if (event.actor === 'system' || !(isOfATournament(event) || forfeitersIn(event).length > 0)) continue;
      if (++this.count <= MOST_STEPS) this.events.push(event);
    }
  }

  /** The steps in words, with the players' latest names, so ask once the replay has ended. */
  facts({ participants, state }: Replay): Pick<ReportFacts, 'steps' | 'stepCount'> {
    if (this.count === 0) return { steps: [], stepCount: 0 };
    const names = Object.fromEntries(
      [...state.players.records.keys()].map((id) => [id, participants.nameOf(id)]),
    );
    const texts = Object.fromEntries(state.texts);
    return {
      stepCount: this.count,
      steps: this.events.map((event) => ({
        position: event.position,
        at: event.at,
        by: participants.by(event.actor),
        sentence: stepSentence(event, { names, texts }),
      })),
    };
  }
}
