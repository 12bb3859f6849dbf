import { differingField } from '../domain/fields.js';
import { Refusal } from '../domain/refusal.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { ALL_TIME } from '../domain/scores/records.js';
import { ScoreRecorded } from '../domain/scores/runs.js';
import { type ScoreVoid, ScoreVoided, type StandingScore, voidOf } from '../domain/scores/voids.js';
import type { LeagueState } from '../domain/state.js';
import type { Problems } from './problems.js';

/** Checks what each void of a run says remains. It keeps the runs of those players alone who have a void. */
export class ScoreVoidCheck {
  private readonly standing = new Map<string, StandingScore[]>();

  /** Call it before the replay, for each player who has a void. */
  expect(playerId: string): void {
    this.standing.set(playerId, []);
  }

  see(event: LedgerEvent, state: LeagueState, problems: Problems): void {
    const [recorded, voided, { position, at }] = [
      ScoreRecorded.dataOf(event),
      ScoreVoided.dataOf(event),
      event,
    ];
    if (recorded) {
      const { scoreId, playerId, metadataDigest } = recorded;
      for (const { board, period = ALL_TIME, value, subscore = 0 } of recorded.scores)
        this.standing
          .get(playerId)
          ?.push({ scoreId, position, at, board, period, value, subscore, metadataDigest });
    } else if (voided) {
      const standing = this.standing.get(voided.playerId) ?? [];
      const fault = faultOf(state, voided, standing);
      if (fault !== undefined) problems.add(position, 'wrong-event', fault);
      this.standing.set(
        voided.playerId,
        standing.filter(({ scoreId }) => scoreId !== voided.scoreId),
      );
    }
  }
}

function faultOf(
  state: LeagueState,
  recorded: ScoreVoid,
  standing: readonly StandingScore[],
): string | undefined {
  try {
    const field = differingField(voidOf(state, recorded, standing), recorded);
    return field && `ScoreVoided differs in ${field} from what the player's runs give.`;
  } catch (error) {
    if (error instanceof Refusal) return 'ScoreVoided names no run of this player that could be voided.';
    throw error;
  }
}
