import { ApiSchema } from '@nestjs/swagger';
import { type Reason, REASONS, type Tally } from '../../../domain/players/standing.js';
import { type EndedBy, ENDINGS, FORFEIT_REASONS, type ForfeitReason } from '../../../domain/state.js';
import { choice, ID, INSTANT, KIND, Maybe, Shown } from '../../../http/answer-fields.js';
import { FileTableDto, LineErrorDto } from '../../../http/problem.dto.js';
import { ByDto } from '../../auth/index.js';
@ApiSchema({ name: 'Tally' })
export class TallyDto implements Tally {
  @Shown(16) played!: number;
  @Shown(13) won!: number;
  @Shown(2) lost!: number;
  @Shown(1) tied!: number;
  @Shown(105) points!: number;
}

export class Player extends TallyDto {
  @Shown(ID) id!: string;
  @Shown('Lisa Smith') name!: string;
  @Shown(1) rank!: number;
  @Shown(81.2) winRate!: number;
  @Shown('Lisa Smith has 105 points and a winning rate of 81.2%.') summary!: string;
  @Maybe('00417', 'For that player, and for callers who may use external ids.') externalId?: string;
  @Maybe('7B') group?: string;
  @Maybe(true, 'They are on no board, and `rank` is where they would stand.') banned?: boolean;
  @Maybe(30, 'On a board with `from`.') gain?: number;
  @Maybe(105, 'Points less the bids of open games. A past board leaves it out.') available?: number;
}

export class StatementLine {
  @Shown(12) position!: number;
  @Shown(INSTANT) at!: string;
  @Shown(choice(REASONS)) reason!: Reason;
  @Shown(ByDto) by!: ByDto;
  @Shown(100) delta!: number;
  @Shown(100) points!: number;
  @Maybe(ID) gameId?: string;
  @Maybe(KIND) kind?: string;
  @Maybe(choice(ENDINGS)) endedBy?: EndedBy;
  @Maybe(choice(FORFEIT_REASONS), 'Why this player forfeited the game.') forfeitedBy?: ForfeitReason;
  @Maybe(false, "Whether organisers could see the game's secret.") debug?: boolean;
  @Maybe('Prize for week 3') note?: string;
}

class PreviewedPlayer extends TallyDto {
  @Shown(1) line!: number;
  @Shown('Lisa Smith') name!: string;
  @Maybe('00417') externalId?: string;
  @Maybe('7B') group?: string;
}

class GroupChange {
  @Maybe('7A') from?: string;
  @Maybe('7B') to?: string;
}

export class ChangedPlayer {
  @Shown(2) line!: number;
  @Shown(ID) id!: string;
  @Shown('Lisa Smith') name!: string;
  @Maybe('Lisa Jones', 'An import never changes a name.') nameInFile?: string;
  @Maybe(GroupChange) group?: GroupChange;
  @Maybe('00417', 'For a player who has none.') externalId?: string;
}

class RosterChanges {
  @Shown(1) changedCount!: number;
  @Shown([ChangedPlayer], 'The first 100 players of whom the file says something else.')
  changed!: ChangedPlayer[];
  @Shown(1) absentCount!: number;
  @Shown(['John Doe'], 'The first 100 players who are not in the file. They stay in the league.')
  absent!: string[];
}

@ApiSchema({ name: 'Import' })
export class ImportResult {
  @Shown(3) imported!: number;
  @Shown(0, 'Rows whose players the league has.') skipped!: number;
  @Maybe(0, 'With `updateExisting`: those of them who got a group or an id.') updated?: number;
  @Shown([LineErrorDto]) warnings!: LineErrorDto[];
  @Maybe([PreviewedPlayer], "A dry run's first 100 new players.") preview?: PreviewedPlayer[];
  @Maybe(RosterChanges, 'Of a dry run, in a league that has players.') changes?: RosterChanges;
  @Maybe(FileTableDto, 'Of a dry run.') table?: FileTableDto;
}
