import type { At } from '../../../formats/shapes.js';
import { From, To } from '../../../http/fields.js';
import { PagingDto } from '../../../http/paging.js';

export class PeriodDto {
  @From()
  from?: At;

  @To()
  to?: At;
}

export class PagedPeriodDto extends PagingDto {
  @From()
  from?: At;

  @To()
  to?: At;
}
