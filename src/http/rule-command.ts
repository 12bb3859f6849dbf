import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import type { Command as Rule } from '../domain/rulebook.js';
import { Ledger } from '../event-store/ledger.js';
import type { JsonResponse } from '../event-store/submission.js';
import type { CallerContext } from './caller.js';

export interface RuleCommand<Given = Rule> extends Command<JsonResponse> {
  readonly context: CallerContext;
  readonly command: Given;
}

type Named<Name> = Extract<Rule, { type: Name }>;
type RuleCommandClass<Name> = new (
  context: CallerContext,
  fields: Omit<Named<Name>, 'type'>,
) => RuleCommand<Named<Name>>;

/** The base of a command that goes to the rule of its name as it is. */
export function ruleCommand<Name extends Rule['type']>(type: Name): RuleCommandClass<Name> {
  return class extends Command<JsonResponse> {
    readonly command: Named<Name>;

    constructor(
      readonly context: CallerContext,
      fields: Omit<Named<Name>, 'type'>,
    ) {
      super();
      this.command = { type, ...fields } as Named<Name>;
    }
  };
}

/** The base of its handler, where the answer is a receipt alone. */
@Injectable()
export class RuleHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ context, command }: RuleCommand): Promise<JsonResponse> {
    return this.ledger.submit({ context, command });
  }
}
