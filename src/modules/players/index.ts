export { bannedAmong } from './banned-among.js';
export { ImportDto } from './dto/import-options.dto.js';
export { Player } from './dto/player.dto.js';
export { externalIdsOf } from './external-ids.js';
export { ExternalPlayers, type Subject } from './external-players.js';
export { type Member, membersLike } from './members.js';
export { type KeptPlayer, PlayerAnswers } from './player-answers.js';
export { namesOf, playerBody, SHOWN_FIELDS } from './player-body.js';
export { PlayersModule } from './players.module.js';
