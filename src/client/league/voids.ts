import type { Call, CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import type { LeagueCalls, Written } from './calls.js';

export type GamesToVoid = ({ gameIds: string[] } | { where: Api.GameChoiceDto }) & { partial?: boolean };

/** Many games at once. `league.voidGame` voids one. */
export class VoidsClient {
  constructor(private readonly calls: LeagueCalls) {}

  /** What the boards would be without these games. It writes nothing, and an auditor may ask. */
  preview(games: GamesToVoid, options?: CallOptions): Promise<Api.Voids> {
    const call = { ...options, ...this.callOf({ ...games, dryRun: true }) };
    return this.calls.transport.send(call, (answer) => answer.json() as Promise<Api.Voids>);
  }

  /** Voids all of them or none. */
  apply(voiding: GamesToVoid & Api.Note, options?: CallOptions): Written<Api.Voids> {
    return this.calls.checked({ ...options, ...this.callOf(voiding) });
  }

  private callOf(json: Api.VoidsDto): Call {
    return { method: 'POST', path: `${this.calls.root}/voids`, json, long: true };
  }
}
