import type { Type } from '@nestjs/common';
import { type LeagueSettings, SETTINGS } from '../../../domain/leagues/settings.js';
import { INSTANT, Maybe, Shown, VKEY } from '../../../http/answer-fields.js';
import { openApiOf } from '../../../http/event-schemas.js';
import { ReceiptDto } from '../../../http/receipt.dto.js';

class ComingSeason {
  @Shown('spring') label!: string;
  @Shown(INSTANT) endsAt!: string;
}

function ShowsSettings({ prototype }: Type): void {
  for (const [name, { shape, description, default: usual, example = usual }] of Object.entries(SETTINGS))
    Shown({ ...openApiOf(shape), example }, description)(prototype as object, name);
}

@ShowsSettings
class Settings {}

export class League extends (Settings as Type<LeagueSettings>) {
  @Shown('main') slug!: string;
  @Maybe('Class 7B') title?: string;
  @Maybe(ComingSeason) season?: ComingSeason;
  @Shown(3) players!: number;
  @Shown(ReceiptDto) head!: ReceiptDto;
  @Shown(VKEY) verifierKey!: string;
}

export class DeletedLeague {
  @Shown('chess-club', 'It is free again.') slug!: string;
}
