import { CreateLedger1798156800000 } from './1798156800000-create-ledger.js';
import { VersionEachView1798243200000 } from './1798243200000-version-each-view.js';
import { IndexTheLists1798329600000 } from './1798329600000-index-the-lists.js';
import { SayWhoDidIt1798416000000 } from './1798416000000-say-who-did-it.js';
import { SignTheLog1798502400000 } from './1798502400000-sign-the-log.js';
import { KeepRosters1798588800000 } from './1798588800000-keep-rosters.js';
import { RankSkillAndPair1798675200000 } from './1798675200000-rank-skill-and-pair.js';
import { LeaveNoTraceOfErasures1798761600000 } from './1798761600000-leave-no-trace-of-erasures.js';
import { NoteOutages1798848000000 } from './1798848000000-note-outages.js';
import { GiveEachFieldAColumn1798934400000 } from './1798934400000-give-each-field-a-column.js';
import { ListEachProjection1799020800000 } from './1799020800000-list-each-projection.js';
import { KeepScores1799107200000 } from './1799107200000-keep-scores.js';
import { BanPlayersAndExpireKeys1799193600000 } from './1799193600000-ban-players-and-expire-keys.js';
import { DeleteLeagues1799280000000 } from './1799280000000-delete-leagues.js';
import { FindGamesByOpening1799366400000 } from './1799366400000-find-games-by-opening.js';
import { OrderEachGamesEvents1799452800000 } from './1799452800000-order-each-games-events.js';
import { ScheduleSnapshots1799539200000 } from './1799539200000-schedule-snapshots.js';
import { KeepWebhooks1799625600000 } from './1799625600000-keep-webhooks.js';
import { KeepLookUpsOnTheirKey1799712000000 } from './1799712000000-keep-look-ups-on-their-key.js';

/** In order. A released migration is never changed: a new one follows it. */
export const MIGRATIONS = [
  CreateLedger1798156800000,
  VersionEachView1798243200000,
  IndexTheLists1798329600000,
  SayWhoDidIt1798416000000,
  SignTheLog1798502400000,
  KeepRosters1798588800000,
  RankSkillAndPair1798675200000,
  LeaveNoTraceOfErasures1798761600000,
  NoteOutages1798848000000,
  GiveEachFieldAColumn1798934400000,
  ListEachProjection1799020800000,
  KeepScores1799107200000,
  BanPlayersAndExpireKeys1799193600000,
  DeleteLeagues1799280000000,
  FindGamesByOpening1799366400000,
  OrderEachGamesEvents1799452800000,
  ScheduleSnapshots1799539200000,
  KeepWebhooks1799625600000,
  KeepLookUpsOnTheirKey1799712000000,
];
