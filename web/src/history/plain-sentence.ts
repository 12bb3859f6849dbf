import type { EventPage, LedgerEvent } from '../../../src/client/index.js';
import { withActor } from '../../../src/domain/keys/actors.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { nameOf } from '../../../src/domain/wording.js';

function withoutPlay(event: LedgerEvent, page: EventPage): string | undefined {
  if (event.type === 'LeagueCreated') return 'The league was created.';
  if (event.type === 'LeagueConfigured') return "The league's settings were changed.";
  if (event.type === 'PlayerAdded') return `${nameOf(event.data, page)} joined the league.`;
  if (event.type === 'PlayerImported') return `${nameOf(event.data, page)} was imported.`;
  if (event.type === 'PlayerReset') return `${nameOf(event.data, page)} starts the new season.`;
  if (event.type === 'SnapshotTaken') return `The snapshot "${event.data.label}" was taken.`;
  return undefined;
}

/** An event's sentence for a ladder or a league of scores, where points and bids mean nothing. */
export function plainSentence(event: LedgerEvent, page: EventPage): string {
  const sentence = withoutPlay(event, page);
  return sentence ? withActor(sentence, page.actors[event.actor]) : eventSentence(event, page);
}
