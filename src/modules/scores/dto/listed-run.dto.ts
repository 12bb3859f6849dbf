import { Shown } from '../../../http/answer-fields.js';
import { Run } from './run.dto.js';

export class ListedRun extends Run {
  @Shown('Lisa Smith', "Its player's latest name.") name!: string;
}
