import { Injectable } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import type { Submission } from '../ledger/submission.js';
import { countAbove } from '../ranks/ranks.js';
import { summary } from '../rules/standing.js';
import { playerOf } from '../rules/state.js';
import { namesOf, playerBody } from './player-body.js';

type Kept = Omit<Api.Player, 'name' | 'summary'>;

/** How a command about one player is answered. */
@Injectable()
export class PlayerAnswers {
  constructor(private readonly database: Database) {}

  of(playerId: string): Pick<Submission<Api.Player, Kept>, 'answer' | 'storedAs'> {
    return {
      async answer(applied) {
        const player = playerOf(applied.state, playerId);
        return playerBody({ ...player, rank: (await countAbove(player.points, applied)) + 1 });
      },
      storedAs: {
        form: 'player',
        keep: ({ name, summary, ...kept }) => kept,
        fill: async ({ id, ...figures }, { leagueId }) => {
          const name = (await namesOf(this.database, leagueId, [id])).get(id) ?? '';
          return { id, name, ...figures, summary: summary({ ...figures, name }) };
        },
      },
    };
  }
}
