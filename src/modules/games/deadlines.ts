import { Injectable } from '@nestjs/common';
import { ofItsHead } from '../../database/generations.js';
import { CatchUpWork } from '../../event-store/due-work.js';

@Injectable()
export class Deadlines extends CatchUpWork {
  readonly source = `SELECT heads.league_id, slug, heads.position, deadline AS due, id FROM games JOIN heads ON ${ofItsHead('games')} AND NOT retired`;
}
