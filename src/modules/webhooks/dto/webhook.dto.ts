import { EVENT_TYPES, type EventType } from '../../../domain/rulebook.js';
import { choice, ID, Maybe, nullable, Shown } from '../../../http/answer-fields.js';
import { type Status, STATUSES } from '../webhook-rows.js';

export class Webhook {
  @Shown(ID) id!: string;
  @Shown('https://example.org/playledger') url!: string;
  @Shown(nullable([choice(EVENT_TYPES, 'SeasonEnded')]), '`null` is all.') types!: EventType[] | null;
  @Shown(false) externalIds!: boolean;
  @Shown(choice(STATUSES)) status!: Status;
  @Shown(12, 'It has been delivered up to here.') position!: number;
  @Maybe('The receiver answered 503.', 'Why it is failing or paused.') lastError?: string;
}

export class AddedWebhook {
  @Shown(ID) id!: string;
  @Maybe('whsec_…', 'Shown once. It checks the signature of each delivery.') secret?: string;
}
