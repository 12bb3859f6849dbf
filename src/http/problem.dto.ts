import { ApiSchema } from '@nestjs/swagger';
import type { FieldError, LineError, RefusalCode } from '../domain/refusal.js';
import type { FileOptions, FileTable } from '../formats/shapes.js';
import { JSON_OBJECT, Maybe, nullable, oneOf, Shown, typed } from './answer-fields.js';

@ApiSchema({ name: 'FieldError' })
class FieldErrorDto implements FieldError {
  @Shown('bid') field!: string;
  @Shown('bid is required.') message!: string;
}

@ApiSchema({ name: 'LineError' })
export class LineErrorDto implements LineError {
  @Shown(2) line!: number;
  @Shown('Won, lost and tied do not add up to played.') message!: string;
}

@ApiSchema({ name: 'FileTable' })
export class FileTableDto implements FileTable {
  @Shown(['Name']) headings!: string[];
  @Shown([['Lisa Smith']]) rows!: string[][];
  @Shown([2], 'Of each row.') lines!: number[];
  @Shown([3], 'Lines that are no players.') leftOut!: number[];
  @Shown([nullable(typed('ColumnRole', 'name'))], 'What each column was read as.')
  columns!: FileTable['columns'];
  @Shown([1]) nameOrder!: number[];
  @Maybe(3, 'A column that may hold groups.') groupGuess?: number;
  @Maybe('Canvas') recognised?: string;
  @Maybe(['Sheet1']) sheets?: string[];
  @Maybe([typed('FileOptions', JSON_OBJECT)], 'Options with which the file was read after all.')
  waysOut?: FileOptions[];
}

export class Problem {
  @Shown('about:blank') type!: string;
  @Shown('Conflict') title!: string;
  @Shown(409) status!: number;
  @Shown(typed('ProblemCode', 'game-over')) code!: RefusalCode | 'internal-error';
  @Shown('…') detail!: string;
  @Maybe(typed('ProblemErrors', [oneOf(FieldErrorDto, LineErrorDto)])) errors?: FieldError[] | LineError[];
  @Maybe(FileTableDto, 'Of a file that was refused.') table?: FileTable;
}
