import { ApiSchema } from '@nestjs/swagger';
import type { Receipt } from '../domain/event.js';
import type { SignedReceipt } from '../proofs/findings.js';
import {
  allOf,
  HASH,
  objectOf,
  type Schema,
  type Shape,
  Shown,
  SIGNED_NOTE,
  TREE_NODE,
} from './answer-fields.js';

@ApiSchema({ name: 'Receipt' })
export class ReceiptDto implements Receipt {
  @Shown(12) position!: number;
  @Shown(HASH) hash!: string;
}

@ApiSchema({ name: 'SignedReceipt' })
export class SignedReceiptDto extends ReceiptDto implements SignedReceipt {
  @Shown(SIGNED_NOTE) checkpoint!: string;
  @Shown([TREE_NODE]) path!: string[];
}

export const receipted = (dto?: Shape): Schema =>
  allOf(...(dto ? [dto] : []), objectOf({ receipt: SignedReceiptDto }));
