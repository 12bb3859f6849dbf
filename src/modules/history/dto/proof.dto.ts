import { ApiSchema } from '@nestjs/swagger';
import {
  choice,
  HASH,
  JSON_OBJECT,
  mapOf,
  objectOf,
  Shown,
  SIGNED_NOTE,
  TREE_NODE,
  VKEY,
} from '../../../http/answer-fields.js';
import type { GameProof } from '../../../proofs/proof-files.js';
import type { Consistency } from '../../../proofs/reports.js';
@ApiSchema({ name: 'Consistency' })
export class ConsistencyProof implements Consistency {
  @Shown([TREE_NODE]) hashes!: string[];
  @Shown(TREE_NODE, 'The root at `from`.') root!: string;
}

@ApiSchema({ name: 'GameProof' })
export class GameProofDto implements GameProof {
  @Shown(choice(['playledger-game-proof'])) format!: 'playledger-game-proof';
  @Shown(1) version!: 1;
  @Shown(VKEY) verifierKey!: string;
  @Shown(SIGNED_NOTE) checkpoint!: string;
  @Shown([objectOf({ previous: HASH, event: JSON_OBJECT, path: [TREE_NODE] })]) events!: GameProof['events'];
  @Shown(mapOf(''), 'From each player id to a name, which is not proven.') names!: Record<string, string>;
}
