import { Injectable } from '@nestjs/common';
import type { Command as Rule } from '../../domain/rulebook.js';
import { Directory } from '../../event-store/directory.js';
import { Ledger } from '../../event-store/ledger.js';
import { JsonResponse } from '../../event-store/submission.js';
import { answerJson } from '../../event-store/write/answers.js';
import type { RuleCommand } from '../../http/rule-command.js';
import type { SignedReceipt } from '../../proofs/findings.js';
import { Director } from './director.js';
import { TournamentReader } from './tournament-reader.js';

type OfATournament = Extract<Rule, { type: `${string}${'Tournament' | 'Absence' | 'Round'}` }>;

@Injectable()
export class TournamentHandler {
  constructor(
    private readonly ledger: Ledger,
    private readonly directory: Directory,
    private readonly director: Director,
    private readonly reader: TournamentReader,
  ) {}

  /** The answer is read afterwards, so that it has the games that a start or a withdrawal led to. */
  async execute({ context, command }: RuleCommand<OfATournament>): Promise<JsonResponse> {
    const { json, replayed } = await this.ledger.submit({
      context,
      command: await this.prepared(context.league, command),
    });
    const { receipt } = JSON.parse(json) as { receipt: SignedReceipt };
    return this.directory.withLeague(context.league, async (leagueId) => {
      // The command is durable, and the director's routine reports and mends whatever fails here.
      await this.director.direct({ leagueId, slug: context.league }, command.label).catch(() => undefined);
      const body = await this.reader.body(leagueId, await this.reader.record(leagueId, command.label));
      return new JsonResponse(answerJson(body, JSON.stringify(receipt)), replayed);
    });
  }

  private async prepared(league: string, command: OfATournament): Promise<OfATournament> {
    if (command.type !== 'StartTournament' && (command.type !== 'RedrawRound' || command.pairings))
      return command;
    const which = command.type === 'RedrawRound' ? 'present' : 'next';
    const prepared = await this.directory.withLeague(league, async (leagueId) =>
      this.director.prepare(leagueId, await this.reader.record(leagueId, command.label), which),
    );
    return { ...command, prepared };
  }
}
