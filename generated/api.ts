// Written by `npm run generate`. Do not edit.
import type * as Client from '../src/client/types.js';
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        NewLeagueDto: {
            /**
             * @description Its name in addresses. It is in the chain, and can never be erased.
             * @example chess-club
             */
            slug: string;
            /**
             * @description Its name for people.
             * @example Chess club
             */
            title?: string;
            /** @description Ignored, so that an answer can be sent back as it came. */
            verifierKey?: string;
            /**
             * @description Whether it can be read with no key.
             * @example false
             */
            public?: boolean;
            /**
             * @description A new player's points.
             * @example 100
             */
            startingPoints?: number;
            /**
             * @description The time for each turn.
             * @example 86400
             */
            turnSeconds?: number;
            /**
             * @description Whether players may rename themselves.
             * @example false
             */
            selfRename?: boolean;
            /**
             * @description The kinds that may be opened. `null` is all, and `[]` turns play off.
             * @example [
             *       "code-break"
             *     ]
             */
            games?: string[] | null;
            /**
             * @description a list of {kind, title}, each kind of a-z, 0-9 and -, and each title of 1 to 60 characters
             * @example []
             */
            outsideGames?: {
                kind: string;
                title: string;
            }[];
            /**
             * @description The largest bid.
             * @example 50
             */
            maxBid?: number | null;
            /**
             * @description How many games a player may begin in any 24 hours.
             * @example 100
             */
            gamesPerDay?: number | null;
            /**
             * @description Once in any 24 hours, a player below this many points may go back up to it.
             * @example 20
             */
            topUp?: number | null;
            /**
             * @description UTC or an Area/City name, such as Europe/London
             * @example UTC
             */
            timeZone?: string;
            /**
             * @description points, or a kind of game
             * @example points
             */
            homeBoard?: string;
        };
        LeagueChangesDto: {
            /** @description Its name for people. */
            title?: string | null;
            /** @description Ignored, so that an answer can be sent back as it came. */
            verifierKey?: string;
            /**
             * @description Whether it can be read with no key.
             * @example false
             */
            public?: boolean;
            /**
             * @description A closed league takes no new bids.
             * @example false
             */
            closed?: boolean;
            /**
             * @description A new player's points.
             * @example 100
             */
            startingPoints?: number;
            /**
             * @description The time for each turn.
             * @example 86400
             */
            turnSeconds?: number;
            /**
             * @description Whether players may rename themselves.
             * @example false
             */
            selfRename?: boolean;
            /**
             * @description The kinds that may be opened. `null` is all, and `[]` turns play off.
             * @example [
             *       "code-break"
             *     ]
             */
            games?: string[] | null;
            /**
             * @description a list of {kind, title}, each kind of a-z, 0-9 and -, and each title of 1 to 60 characters
             * @example []
             */
            outsideGames?: {
                kind: string;
                title: string;
            }[];
            /**
             * @description The largest bid.
             * @example 50
             */
            maxBid?: number | null;
            /**
             * @description How many games a player may begin in any 24 hours.
             * @example 100
             */
            gamesPerDay?: number | null;
            /**
             * @description Once in any 24 hours, a player below this many points may go back up to it.
             * @example 20
             */
            topUp?: number | null;
            /**
             * @description UTC or an Area/City name, such as Europe/London
             * @example UTC
             */
            timeZone?: string;
            /**
             * @description points, or a kind of game
             * @example points
             */
            homeBoard?: string;
        };
        KeyDto: {
            /**
             * @description What the key may do.
             * @example auditor
             * @enum {string}
             */
            role: "organiser" | "auditor" | "player" | "scorer";
            /** @description For the role `player`: whose key it is. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Whose key it is, such as Ms Lee. Every reader sees it, unless the key is a player's: then it is a private note. */
            label?: string;
            /** @description For the role `scorer`: it may name players as `ext:ID`, and see and set those ids. */
            externalIds?: boolean;
            /**
             * Format: date-time
             * @description When it stops working. Never, by default.
             */
            expiresAt?: string;
            /** @description Ignored, so that an answer can be sent back as it came. */
            issuedAt?: string;
        };
        NewPlayerDto: {
            /** @description Their id in another system. Only they and callers who may use external ids see it. */
            externalId?: string | null;
            /** @description A section or a team. */
            group?: string | null;
            /**
             * @description Unique in the league, whatever the letter case.
             * @example Ada King
             */
            name: string;
        };
        PlayerChangesDto: {
            /** @description Their id in another system. Only they and callers who may use external ids see it. */
            externalId?: string | null;
            /** @description A section or a team. */
            group?: string | null;
            /**
             * @description Unique in the league, whatever the letter case.
             * @example Ada King
             */
            name?: string;
        };
        CorrectionDto: {
            /**
             * @description The points to add, or below 0 to take.
             * @example 25
             */
            delta: number;
            /**
             * @description Why.
             * @example Prize for week 3
             */
            note: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
        };
        InvitationDto: {
            /** @description The group that its players join. */
            group?: string;
            /**
             * @description How many may join by it.
             * @example 30
             */
            maxUses?: number;
            /**
             * Format: date-time
             * @description When it stops working: in two hours by default, or never with `null`.
             */
            expiresAt?: string | null;
        };
        JoinDto: {
            /**
             * @description In any letter case, with or without its dashes.
             * @example K7M-Q2X-9PD
             */
            code: string;
            /**
             * @description Unique in the league, whatever the letter case.
             * @example Ada King
             */
            name: string;
        };
        AwardDto: {
            /**
             * @description Your own name for the award. It pays once in a league, for good.
             * @example run-20481
             */
            ref: string;
            /**
             * @description Points to add. Give this or `best`.
             * @example 50
             */
            points?: number;
            /** @description A score, to which the player's points are raised if they are lower. */
            best?: number;
            /** @description Why. */
            note?: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
        };
        BidDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Between players: 32 random hex digits, which keep the service from picking the deal. */
            nonce?: string;
            /**
             * @description Which game. `/v1/kinds` lists them.
             * @example code-break
             */
            kind: string;
            /**
             * @description The points at stake. Only a game between players takes 0, a friendly.
             * @example 30
             */
            bid: number;
            /** @description Shows the secret to organisers from the start. The log marks it. */
            debug?: boolean;
            /** @description How many will play, in a game that leaves the choice. */
            seats?: number;
            /**
             * @description Word Zap: `english` by default.
             * @enum {string}
             */
            dictionary?: "english" | "none";
            /**
             * JsonObject
             * @description The game's own options.
             */
            terms?: Client.JsonObject;
            /** @description The only players who may join. `ext:` and an external id will do for an id. */
            invited?: string[];
        };
        MoveDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description The turn that this is meant for. Any other is refused as `stale-turn`. */
            turn?: number;
            /**
             * JsonObject
             * @description The game's own JSON, such as `{hand}`, `{guess}`, `{word}` or `{pass: true}`.
             */
            move: Client.JsonObject;
        };
        ThrowDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description The turn that this is meant for. Any other is refused as `stale-turn`. */
            turn?: number;
            /**
             * @description The hand to throw.
             * @example rock
             * @enum {string}
             */
            hand: "rock" | "paper" | "scissors";
        };
        GuessDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description The turn that this is meant for. Any other is refused as `stale-turn`. */
            turn?: number;
            /**
             * @description Three different digits.
             * @example 012
             */
            guess: string;
        };
        SeatDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Between players: 32 random hex digits, which keep the service from picking the deal. */
            nonce?: string;
        };
        ActingDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
        };
        RematchDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Between players: 32 random hex digits, which keep the service from picking the deal. */
            nonce?: string;
            /** @description The most to stake. It is never more than the last game's bid, or than the players can pay. */
            bid?: number;
        };
        WordDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description The turn that this is meant for. Any other is refused as `stale-turn`. */
            turn?: number;
            /**
             * @description A word from the rack's letters.
             * @example hair
             */
            word: string;
        };
        TurnDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description The turn that this is meant for. Any other is refused as `stale-turn`. */
            turn?: number;
        };
        VoidDto: {
            /**
             * @description Why.
             * @example Played on the wrong account
             */
            note: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
            /** @description Takes back only what each player has available, and passes over removed players. */
            partial?: boolean;
        };
        ResultDto: {
            /**
             * @description One of the league's `outsideGames`.
             * @example chess
             */
            kind: string;
            /**
             * @description Place 1 is best, and equal places tie.
             * @example [
             *       {
             *         "playerIds": [
             *           "0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60"
             *         ],
             *         "place": 1
             *       },
             *       {
             *         "playerIds": [
             *           "5c2e7a90-52f3-4a7e-9c41-7d2f8e5a3b60"
             *         ],
             *         "place": 2
             *       }
             *     ]
             */
            sides: {
                playerIds: string[];
                place: number;
                score?: string;
            }[];
            /** @description A remark on the game. */
            note?: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
            /** @description The label of the tournament whose game it is. */
            tournament?: string;
            /** @description For an organiser, in a tournament: those who did not come. The game is then not rated. `ext:` and an external id will do for an id. */
            forfeited?: string[];
        };
        QueueDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Between players: 32 random hex digits, which keep the service from picking the deal. */
            nonce?: string;
            /**
             * @description Any game that has several seats.
             * @example rock-paper-scissors-duel
             */
            kind: string;
            /** @description The points at stake; 0 by default. */
            bid?: number;
            /** @description How many will play; 2 by default. */
            seats?: number;
            /**
             * JsonObject
             * @description The game's own options.
             */
            terms?: Client.JsonObject;
        };
        SnapshotDto: {
            /**
             * @description It is in the chain, and can never be erased.
             * @example week-3
             */
            label: string;
            /** @description A position, an instant, a date (the end of that day in the league's zone) or `snapshot:LABEL`. */
            at?: string | number;
        };
        NewBoardDto: {
            /**
             * @description Its name for people.
             * @example Level 1
             */
            title?: string | null;
            /** @description The least value that a run may have. */
            min?: number | null;
            /** @description The greatest value that a run may have. */
            max?: number | null;
            /** @description A closed board takes no scores. */
            closed?: boolean;
            /**
             * @description Its label, which no other board or kind of game has.
             * @example level-1
             */
            board: string;
            /**
             * @description Which values rank first. `high` by default.
             * @enum {string}
             */
            order?: "high" | "low";
            /**
             * @description What a player's runs come to. `best` by default.
             * @enum {string}
             */
            keep?: "best" | "latest" | "sum";
            /**
             * @description It begins anew by the league's `timeZone`. Weeks begin on Monday.
             * @enum {string}
             */
            period?: "daily" | "weekly" | "monthly";
            /** @description A value with more is refused. `0` by default. */
            decimals?: number;
            /**
             * @description `time` shows 61.532 as 1:01.532. `number` by default.
             * @enum {string}
             */
            show?: "number" | "time";
        };
        BoardChangesDto: {
            /**
             * @description Its name for people.
             * @example Level 1
             */
            title?: string | null;
            /** @description The least value that a run may have. */
            min?: number | null;
            /** @description The greatest value that a run may have. */
            max?: number | null;
            /** @description A closed board takes no scores. */
            closed?: boolean;
        };
        RunDto: {
            /**
             * @description Whose run it is. `ext:` and an external id will do for an id.
             * @example ext:u1
             */
            playerId: string;
            /**
             * @description With it, an unknown `ext:` id adds a player. A name that is taken gets a number.
             * @example Alex
             */
            name?: string;
            /**
             * @description Your own name for the run. It is recorded once in a league, for good.
             * @example run-881
             */
            ref?: string;
            /**
             * JsonObject
             * @description Up to 2000 characters of JSON, which every reader sees.
             */
            metadata?: Client.JsonObject;
            /**
             * @description Its value on each board. All are recorded, or none.
             * @example [
             *       {
             *         "board": "level-1",
             *         "value": 61.532
             *       }
             *     ]
             */
            scores: {
                board: string;
                value: number;
                /** @description It breaks ties, in the direction of the value. 0 by default. */
                subscore?: number;
            }[];
        };
        ScoreVoidDto: {
            /**
             * @description Why.
             * @example Nobody drives this lap in 3 seconds.
             */
            note: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
        };
        SeasonDto: {
            /**
             * @description Its snapshot's label too. A repeating season's gets the next number: `week-1`.
             * @example spring
             */
            label: string;
            /**
             * Format: date-time
             * @description No move made from then on counts in it. If it repeats, its offset is `Z` or the league's.
             * @example 2099-06-30T16:00:00Z
             */
            endsAt: string;
            /**
             * @description What follows its snapshot.
             * @example reset
             * @enum {string}
             */
            then: "continue" | "reset" | "close";
            /**
             * @description At the same time in the league's zone. Not with `close`.
             * @enum {string}
             */
            repeat?: "daily" | "weekly" | "monthly";
            /** @description Calls off the coming season in the same step, and so moves it. */
            replace?: boolean;
        };
        TournamentDto: {
            /**
             * @description It is in the chain, and can never be erased.
             * @example spring
             */
            label: string;
            /**
             * @description It is in the chain too.
             * @example Spring Open
             */
            title?: string;
            /** @description Only `POST /starts` opens a round. */
            hold?: boolean;
            /**
             * @description Any game that can have `seats` seats, or one of the league's `outsideGames`.
             * @example rock-paper-scissors-duel
             */
            kind: string;
            /**
             * @description Who meets whom.
             * @example swiss
             * @enum {string}
             */
            format: "round-robin" | "swiss" | "knockout";
            /**
             * @description `results` by default. `scores` ranks by the sum of the games' scores, in a game that the service runs.
             * @enum {string}
             */
            scoring?: "results" | "scores";
            /** @description 2 by default. Only a Swiss takes more. */
            seats?: number;
            /** @description The first entrants, in seeding order. `ext:` and an external id will do for an id. */
            playerIds?: string[];
            /** @description For a Swiss: by default, as many as a knockout would need. */
            rounds?: number;
            /** @description 1 by default. */
            gamesPerPairing?: number;
            /**
             * JsonObject
             * @description The game's own options.
             */
            terms?: Client.JsonObject;
            /** @description The league's by default. */
            turnSeconds?: number;
            /**
             * Format: date-time
             * @description When it starts by itself.
             */
            startsAt?: string;
        };
        TournamentChangeDto: {
            /** @description It is in the chain, and can never be erased. */
            title?: string | null;
            /** @description Only `POST /starts` opens a round. */
            hold?: boolean;
            /** @description Before the start: the entrants, in seeding order. `ext:` and an external id will do for an id. */
            playerIds?: string[];
            /**
             * Format: date-time
             * @description Before the start: when it starts by itself.
             */
            startsAt?: string | null;
            /** @description For a Swiss, until its last round has opened. */
            rounds?: number;
        };
        AbsenceDto: {
            /** @description Who acts. A player's key may leave it out. `ext:` and an external id will do for an id. */
            playerId?: string;
            /**
             * @description The present round, or one to come.
             * @example 2
             */
            round: number;
            /**
             * @description 0 by default. Only an organiser gives 0.5.
             * @enum {number}
             */
            points?: 0 | 0.5;
        };
        RedrawDto: {
            /** @description Sets the round by hand: a list of ids for each game, first mover first, or of one for a bye. Entrants who are not listed are absent. */
            pairings?: string[][];
        };
        BanDto: {
            /**
             * @description Why.
             * @example Sent times that no car can drive
             */
            note: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
        };
        Receipt: {
            /** @example 12 */
            position: number;
            /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
            hash: string;
        };
        Summary: {
            /** @description The last of them. */
            head: components["schemas"]["Receipt"];
            types: ("LeagueCreated" | "LeagueConfigured" | "LeagueTitled" | "KeyIssued" | "KeyRevoked" | "PlayerAdded" | "PlayerImported" | "PlayerRenamed" | "PlayerGrouped" | "ExternalIdChanged" | "PlayerRemoved" | "PlayerErased" | "PlayerBanned" | "BanLifted" | "GameOpened" | "BidPlaced" | "SeatDeclined" | "HandThrown" | "GuessSubmitted" | "LettersDealt" | "WordPlayed" | "TurnPassed" | "MoveMade" | "TurnGiven" | "TurnExtended" | "SeatLeft" | "SeatForfeited" | "GameCancelled" | "GamePlayed" | "GameVoided" | "ResultEntered" | "ResultConfirmed" | "PointsChanged" | "SnapshotTaken" | "InvitationIssued" | "InvitationRevoked" | "ScheduleCreated" | "ScheduleEnded" | "ScheduleAdvanced" | "SeasonScheduled" | "SeasonCalledOff" | "PlayerReset" | "SeasonEnded" | "TournamentCreated" | "TournamentEntered" | "TournamentLeft" | "TournamentChanged" | "AbsenceNoted" | "AbsenceTakenBack" | "TournamentStarted" | "RoundOpened" | "TournamentFinished" | "TournamentCancelled" | "RoundRedrawn" | "PairingReopened" | "PairingRemade" | "PairingForfeited" | "TableLeft" | "BoardCreated" | "BoardChanged" | "PeriodEnded" | "ScoreRecorded" | "ScoreVoided" | "WebhookAdded" | "WebhookRetried" | "WebhookRemoved")[];
            /**
             * @description The games that wait for players may have changed.
             * @example false
             */
            lobby: boolean;
            /** @description The players who were invited to a game. */
            invited?: string[];
            /** @description The score boards that they name, if any. A ban or a removal may change any board. */
            boards?: string[];
        };
        AuditDto: {
            /** @description Receipts kept outside the service, to check against the history. */
            receipts?: (components["schemas"]["Receipt"] | {
                checkpoint?: string;
            })[];
        };
        ScheduleDto: {
            /**
             * @description Up to 53 characters. Each snapshot's label adds a date: `week-2027-01-08`.
             * @example week
             */
            label: string;
            /**
             * Format: date-time
             * @description The time of its first snapshot. Its offset is `Z` or the league's.
             * @example 2099-06-30T16:00:00Z
             */
            firstAt: string;
            /**
             * @description At the same time in the league's zone.
             * @example weekly
             * @enum {string}
             */
            repeat: "daily" | "weekly" | "monthly";
        };
        GameChoiceDto: {
            /** @description Only what came after this. A position, an instant, a date (the end of that day in the league's zone) or `snapshot:LABEL`. */
            from?: string | number;
            /** @description Only what came up to this. A position, an instant, a date (the end of that day in the league's zone) or `snapshot:LABEL`. */
            to?: string | number;
            /** @description Games of one kind. */
            kind?: string;
            /** @description Games under this version of their rules. */
            rules?: number;
            /** @description Games in which this player has a seat. `ext:` and an external id will do for an id. */
            playerId?: string;
            /** @description Games in which both of these players have a seat. `ext:` and an external id will do for an id. */
            between?: string[];
            /** @description Games of the tournament with this label. */
            tournament?: string;
        };
        VoidsDto: {
            /**
             * @description Why. A dry run needs none.
             * @example Thrown to a friend
             */
            note?: string;
            /** @description Unless this is `false`, only organisers, auditors and the players whom it concerns ever see the note. */
            private?: boolean;
            /** @description Takes back only what each player has available, and passes over removed players. */
            partial?: boolean;
            /** @description Says what the void would do, and writes nothing. Auditors may ask too. */
            dryRun?: boolean;
            /** @description The games. Give this or `where`. */
            gameIds?: string[];
            /**
             * @description The finished games that meet all of these. `from` and `to` go by when a game was opened.
             * @example {
             *       "kind": "code-break"
             *     }
             */
            where?: components["schemas"]["GameChoiceDto"];
        };
        WebhookDto: {
            /**
             * @description It must be `https`, and lead to a public address.
             * @example https://example.org/playledger
             */
            url: string;
            /**
             * @description The types of event that it is sent: all by default.
             * @example [
             *       "SeasonEnded"
             *     ]
             */
            types?: ("LeagueCreated" | "LeagueConfigured" | "LeagueTitled" | "KeyIssued" | "KeyRevoked" | "PlayerAdded" | "PlayerImported" | "PlayerRenamed" | "PlayerGrouped" | "ExternalIdChanged" | "PlayerRemoved" | "PlayerErased" | "PlayerBanned" | "BanLifted" | "GameOpened" | "BidPlaced" | "SeatDeclined" | "HandThrown" | "GuessSubmitted" | "LettersDealt" | "WordPlayed" | "TurnPassed" | "MoveMade" | "TurnGiven" | "TurnExtended" | "SeatLeft" | "SeatForfeited" | "GameCancelled" | "GamePlayed" | "GameVoided" | "ResultEntered" | "ResultConfirmed" | "PointsChanged" | "SnapshotTaken" | "InvitationIssued" | "InvitationRevoked" | "ScheduleCreated" | "ScheduleEnded" | "ScheduleAdvanced" | "SeasonScheduled" | "SeasonCalledOff" | "PlayerReset" | "SeasonEnded" | "TournamentCreated" | "TournamentEntered" | "TournamentLeft" | "TournamentChanged" | "AbsenceNoted" | "AbsenceTakenBack" | "TournamentStarted" | "RoundOpened" | "TournamentFinished" | "TournamentCancelled" | "RoundRedrawn" | "PairingReopened" | "PairingRemade" | "PairingForfeited" | "TableLeft" | "BoardCreated" | "BoardChanged" | "PeriodEnded" | "ScoreRecorded" | "ScoreVoided" | "WebhookAdded" | "WebhookRetried" | "WebhookRemoved")[];
            /**
             * @description It is sent the events after this position: the head by default.
             * @example 0
             */
            after?: number;
            /** @description Each delivery then has the external ids of the players whom it names. */
            externalIds?: boolean;
        };
        WebhookRetryDto: {
            /**
             * @description It is sent the events after this position: its own by default.
             * @example 0
             */
            after?: number;
        };
        Health: {
            /**
             * @example ok
             * @enum {string}
             */
            status: "ok";
        };
        SignedReceipt: {
            /** @example 12 */
            position: number;
            /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
            hash: string;
            /**
             * @description A signed note: the origin, the tree's size and its root.
             * @example playledger/main/8643c0b30c99b9ef
             *     12
             *     …
             */
            checkpoint: string;
            path: string[];
        };
        ComingSeason: {
            /** @example spring */
            label: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            endsAt: string;
        };
        League: {
            /**
             * @description Whether it can be read with no key.
             * @example false
             */
            public: boolean;
            /**
             * @description A closed league takes no new bids.
             * @example false
             */
            closed: boolean;
            /**
             * @description A new player's points.
             * @example 100
             */
            startingPoints: number;
            /**
             * @description The time for each turn.
             * @example 86400
             */
            turnSeconds: number;
            /**
             * @description Whether players may rename themselves.
             * @example false
             */
            selfRename: boolean;
            /**
             * @description The kinds that may be opened. `null` is all, and `[]` turns play off.
             * @example [
             *       "code-break"
             *     ]
             */
            games: string[] | null;
            /**
             * @description Games played elsewhere, whose results may be entered.
             * @example []
             */
            outsideGames: {
                kind: string;
                title: string;
            }[];
            /**
             * @description The largest bid.
             * @example 50
             */
            maxBid: number | null;
            /**
             * @description How many games a player may begin in any 24 hours.
             * @example 100
             */
            gamesPerDay: number | null;
            /**
             * @description Once in any 24 hours, a player below this many points may go back up to it.
             * @example 20
             */
            topUp: number | null;
            /**
             * @description For dates in queries, and for the ends of repeating seasons.
             * @example UTC
             */
            timeZone: string;
            /**
             * @description The board that the page opens on, and that a gradebook follows.
             * @example points
             */
            homeBoard: string;
            /** @example main */
            slug: string;
            /** @example Class 7B */
            title?: string;
            season?: components["schemas"]["ComingSeason"];
            /** @example 3 */
            players: number;
            head: components["schemas"]["Receipt"];
            /**
             * @description The public half of the league's key, as a vkey.
             * @example playledger/main/8643c0b30c99b9ef+1a2b3c4d+AY…
             */
            verifierKey: string;
        };
        DeletedLeague: {
            /**
             * @description It is free again.
             * @example chess-club
             */
            slug: string;
        };
        Me: {
            /**
             * @example player
             * @enum {string}
             */
            role: "admin" | "organiser" | "auditor" | "player" | "scorer";
            /**
             * @description `null` for the admin.
             * @example main
             */
            league: string | null;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string | null;
            /**
             * @description Where people reach this service, for sign-in links.
             * @example http://127.0.0.1:3000
             */
            publicUrl: string;
        };
        Key: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * @example organiser
             * @enum {string}
             */
            role: "organiser" | "auditor" | "player" | "scorer";
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            issuedAt: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId?: string;
            /** @example Ms Lee */
            label?: string;
            /**
             * @description A scorer that may use external ids.
             * @example true
             */
            externalIds?: boolean;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            expiresAt?: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            revokedAt?: string;
            /**
             * @description Shown once, when issued.
             * @example pl_main_…
             */
            key?: string;
        };
        FieldError: {
            /** @example bid */
            field: string;
            /** @example bid is required. */
            message: string;
        };
        LineError: {
            /** @example 2 */
            line: number;
            /** @example Won, lost and tied do not add up to played. */
            message: string;
        };
        GroupChange: {
            /** @example 7A */
            from?: string;
            /** @example 7B */
            to?: string;
        };
        ChangedPlayer: {
            /** @example 2 */
            line: number;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /**
             * @description An import never changes a name.
             * @example Lisa Jones
             */
            nameInFile?: string;
            group?: components["schemas"]["GroupChange"];
            /**
             * @description For a player who has none.
             * @example 00417
             */
            externalId?: string;
        };
        PreviewedPlayer: {
            /** @example 16 */
            played: number;
            /** @example 13 */
            won: number;
            /** @example 2 */
            lost: number;
            /** @example 1 */
            tied: number;
            /** @example 105 */
            points: number;
            /** @example 1 */
            line: number;
            /** @example Lisa Smith */
            name: string;
            /** @example 00417 */
            externalId?: string;
            /** @example 7B */
            group?: string;
        };
        Player: {
            /** @example 16 */
            played: number;
            /** @example 13 */
            won: number;
            /** @example 2 */
            lost: number;
            /** @example 1 */
            tied: number;
            /** @example 105 */
            points: number;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /** @example 1 */
            rank: number;
            /** @example 81.2 */
            winRate: number;
            /** @example Lisa Smith has 105 points and a winning rate of 81.2%. */
            summary: string;
            /**
             * @description For that player, and for callers who may use external ids.
             * @example 00417
             */
            externalId?: string;
            /** @example 7B */
            group?: string;
            /**
             * @description They are on no board, and `rank` is where they would stand.
             * @example true
             */
            banned?: boolean;
            /**
             * @description On a board with `from`.
             * @example 30
             */
            gain?: number;
            /**
             * @description Points less the bids of open games. A past board leaves it out.
             * @example 105
             */
            available?: number;
        };
        RosterChanges: {
            /** @example 1 */
            changedCount: number;
            /** @description The first 100 players of whom the file says something else. */
            changed: components["schemas"]["ChangedPlayer"][];
            /** @example 1 */
            absentCount: number;
            /** @description The first 100 players who are not in the file. They stay in the league. */
            absent: string[];
        };
        FileTable: {
            headings: string[];
            rows: string[][];
            /** @description Of each row. */
            lines: number[];
            /** @description Lines that are no players. */
            leftOut: number[];
            /** @description What each column was read as. */
            columns: (Client.ColumnRole | null | null)[];
            nameOrder: number[];
            /**
             * @description A column that may hold groups.
             * @example 3
             */
            groupGuess?: number;
            /** @example Canvas */
            recognised?: string;
            sheets?: string[];
            /** @description Options with which the file was read after all. */
            waysOut?: Client.FileOptions[];
        };
        Import: {
            /** @example 3 */
            imported: number;
            /**
             * @description Rows whose players the league has.
             * @example 0
             */
            skipped: number;
            /**
             * @description With `updateExisting`: those of them who got a group or an id.
             * @example 0
             */
            updated?: number;
            warnings: components["schemas"]["LineError"][];
            /** @description A dry run's first 100 new players. */
            preview?: components["schemas"]["PreviewedPlayer"][];
            /** @description Of a dry run, in a league that has players. */
            changes?: components["schemas"]["RosterChanges"];
            /** @description Of a dry run. */
            table?: components["schemas"]["FileTable"];
        };
        By: {
            /**
             * @example admin
             * @enum {string}
             */
            role: "admin" | "system" | "organiser" | "auditor" | "player" | "scorer";
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            keyId?: string;
            /** @example Ms Lee */
            label?: string;
        };
        StatementLine: {
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /**
             * @example opening
             * @enum {string}
             */
            reason: "opening" | "game" | "void" | "correction" | "award" | "top-up" | "reset";
            by: components["schemas"]["By"];
            /** @example 100 */
            delta: number;
            /** @example 100 */
            points: number;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            gameId?: string;
            /**
             * GameKind
             * @description One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.
             */
            kind?: Client.GameKind;
            /**
             * @example moves
             * @enum {string}
             */
            endedBy?: "moves" | "resigned" | "timeout" | "removed" | "banned" | "season" | "called-off" | "declined";
            /**
             * @description Why this player forfeited the game.
             * @example resigned
             * @enum {string}
             */
            forfeitedBy?: "resigned" | "timeout" | "removed" | "banned";
            /**
             * @description Whether organisers could see the game's secret.
             * @example false
             */
            debug?: boolean;
            /** @example Prize for week 3 */
            note?: string;
        };
        Invitation: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example 0 */
            uses: number;
            /** @example 7B */
            group?: string;
            /** @example 30 */
            maxUses?: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            expiresAt?: string;
            /**
             * @description Shown once, when issued.
             * @example K7M-Q2X-9PD
             */
            code?: string;
        };
        Joined: {
            /** @example main */
            league: string;
            player: components["schemas"]["Player"];
            /**
             * @description Left out of a repeat, if an organiser has revoked the first.
             * @example pl_main_…
             */
            key?: string;
        };
        NextTopUp: {
            /**
             * Format: date-time
             * @description `null` if the player has had no top-up in the last 24 hours.
             * @example 2026-12-25T10:00:00.000Z
             */
            nextAt: string | null;
        };
        Seat: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example Lisa Smith */
            name: string;
            /** @example false */
            forfeited: boolean;
            /**
             * @description The rack, in Word Zap.
             * @example rliaeha
             */
            letters?: string;
            /**
             * @description In Word Zap.
             * @example
             */
            nonce?: string;
            /**
             * @example win
             * @enum {string}
             */
            result?: "win" | "loss" | "tie";
            /**
             * @description 1 is best, and equal places tie.
             * @example 1
             */
            place?: number;
            /**
             * @description In a game that gives scores.
             * @example 27
             */
            score?: number;
            /**
             * @description The points won or lost.
             * @example 30
             */
            delta?: number;
            /**
             * @description The new total.
             * @example 135
             */
            points?: number;
        };
        MoveText: {
            /**
             * @description Its sentence, once the game is over.
             * @example Lisa Smith played the word "hair".
             */
            text?: string;
        };
        OwnMove: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /**
             * JsonObject
             * @description A sealed move is left out until the game is over.
             */
            move?: Client.JsonObject;
            /**
             * JsonObject
             * @description What chance added.
             */
            outcome?: Client.JsonObject;
        };
        Side: {
            playerIds: string[];
            /**
             * @description 1 is best, and equal places tie.
             * @example 1
             */
            place: number;
            /** @example 21 */
            score?: string;
        };
        Game: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * GameKind
             * @description One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.
             */
            kind: Client.GameKind;
            /**
             * @description The version of its rules.
             * @example 1
             */
            rules: number;
            /**
             * @example playing
             * @enum {string}
             */
            status: "waiting" | "playing" | "finished" | "cancelled" | "voided" | "reported";
            /** @example 30 */
            bid: number;
            /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
            commitment: string;
            /** @example false */
            debug: boolean;
            /** @example 1 */
            capacity: number;
            /**
             * @description The number of the next move, from 1; 0 while waiting.
             * @example 2
             */
            turn: number;
            /**
             * Format: uuid
             * @description The first of `toMove`.
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            turnOf: string | null;
            toMove: string[];
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            deadline: string | null;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            openedAt: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            endedAt?: string;
            seats: components["schemas"]["Seat"][];
            moves: (({
                /** @example 123 */
                guess: string;
                /** @example 0 */
                correct: number;
                /** @example 2 */
                misplaced: number;
            } & components["schemas"]["MoveText"]) | ({
                /**
                 * @example rock
                 * @enum {string}
                 */
                hand: "rock" | "paper" | "scissors";
                /**
                 * @example rock
                 * @enum {string}
                 */
                computerHand: "rock" | "paper" | "scissors";
            } & components["schemas"]["MoveText"]) | ({
                /**
                 * Format: uuid
                 * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
                 */
                playerId: string;
                /** @example hair */
                word: string;
            } & components["schemas"]["MoveText"]) | ({
                /**
                 * Format: uuid
                 * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
                 */
                playerId: string;
                /** @example e */
                letter: string;
            } & components["schemas"]["MoveText"]) | (components["schemas"]["OwnMove"] & components["schemas"]["MoveText"]))[];
            /**
             * @description How many `moves` leaves out. Commands and waits for a turn give only the latest 500 of an open game of your own.
             * @example 120
             */
            earlierMoves?: number;
            /** @description What the game shows this caller: any JSON, and `null` before it begins. */
            view: unknown;
            /**
             * JsonObject
             * @description The game's own options.
             */
            terms?: Client.JsonObject;
            /** @description The only players who may join. */
            invited?: string[];
            /** @description Those of them who said no. */
            declined?: string[];
            /** @enum {boolean} */
            queued?: true;
            /** @example spring */
            tournament?: string;
            /** @description Of a game that was played elsewhere. */
            sides?: components["schemas"]["Side"][];
            /** @example A close one */
            note?: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            reporterId?: string;
            /** @description The caller's own, in a game that lists them. */
            legalMoves?: Client.JsonObject[];
            /**
             * @example moves
             * @enum {string}
             */
            endedBy?: "moves" | "resigned" | "timeout" | "removed" | "banned" | "season" | "called-off" | "declined";
            /** @description What a partial void could not take back. */
            untaken?: {
                /**
                 * Format: uuid
                 * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
                 */
                playerId: string;
                /** @example 30 */
                points: number;
            }[];
            /**
             * @description Why there is no view.
             * @example This service does not have version 1 of the game connect-four.
             */
            viewError?: string;
            /**
             * @example english
             * @enum {string}
             */
            dictionary?: "english" | "none";
            /**
             * @description Once the game is over, or to an organiser in a debug game.
             * @example 216
             */
            secret?: string;
            /**
             * @description Once the game is over.
             * @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
             */
            seed?: string;
        };
        SeatRange: {
            /** @example 1 */
            min: number;
            /** @example 1 */
            max: number;
        };
        Kind: {
            /**
             * GameKind
             * @description One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.
             */
            kind: Client.GameKind;
            /** @example Code Break */
            title: string;
            /**
             * @description The version that new games get.
             * @example 1
             */
            rules: number;
            seats: components["schemas"]["SeatRange"];
            /**
             * JsonObject
             * @description The default terms of a game that takes any. Empty if it has no defaults.
             */
            terms?: Client.JsonObject;
        };
        RatingStep: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            gameId: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /** @example 1190 */
            rating: number;
            /** @example 190 */
            change: number;
        };
        PlayerChange: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /** @example Lisa Jones */
            formerName?: string;
            before: {
                /** @example 1 */
                rank: number;
                /** @example 105 */
                points: number;
            } | null;
            after: {
                /** @example 1 */
                rank: number;
                /** @example 105 */
                points: number;
            } | null;
            /** ByReason */
            byReason: Client.ByReason;
        };
        RatedPlayer: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /**
             * @description For those who may use `ext:` ids.
             * @example 00417
             */
            externalId?: string;
            /** @example 7B */
            group?: string;
            /** @example 1 */
            rank: number;
            /**
             * @description On a friends' board, where `rank` is among the friends.
             * @example 14
             */
            overallRank?: number;
            /** @example 1190 */
            rating: number;
            /** @example 27.6354 */
            mu: number;
            /** @example 8.0659 */
            sigma: number;
            /** @example 1 */
            played: number;
            /** @example 1 */
            won: number;
            /** @example 0 */
            lost: number;
            /** @example 0 */
            tied: number;
        };
        BoardPlace: {
            /**
             * @description The `cursor` of the rows above; `null` at the top.
             * @example NDk
             */
            previous: string | null;
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @description `null` before the league began.
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string | null;
            /** @example 3 */
            total: number;
            /**
             * @description Of a score board that has periods.
             * @example 2027-W01
             */
            period?: string;
        };
        ScoredPlayer: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /**
             * @description For those who may use `ext:` ids.
             * @example 00417
             */
            externalId?: string;
            /** @example 7B */
            group?: string;
            /** @example 1 */
            rank: number;
            /**
             * @description On a friends' board, where `rank` is among the friends.
             * @example 14
             */
            overallRank?: number;
            /** @example 61.532 */
            value: number;
            /**
             * @description Left out if it is 0.
             * @example 3
             */
            subscore?: number;
            /**
             * @description Their runs on this board, in this period.
             * @example 5
             */
            count: number;
            /**
             * Format: uuid
             * @description The run that counts; in a sum, the last.
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            scoreId: string;
            /**
             * Format: date-time
             * @description Of that run.
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /**
             * JsonObject
             * @description Of that run.
             */
            metadata?: Client.JsonObject;
        };
        BoardPlayer: {
            /** @example 16 */
            played: number;
            /** @example 13 */
            won: number;
            /** @example 2 */
            lost: number;
            /** @example 1 */
            tied: number;
            /** @example 105 */
            points: number;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /** @example 1 */
            rank: number;
            /** @example 81.2 */
            winRate: number;
            /** @example Lisa Smith has 105 points and a winning rate of 81.2%. */
            summary: string;
            /**
             * @description For that player, and for callers who may use external ids.
             * @example 00417
             */
            externalId?: string;
            /** @example 7B */
            group?: string;
            /**
             * @description They are on no board, and `rank` is where they would stand.
             * @example true
             */
            banned?: boolean;
            /**
             * @description On a board with `from`.
             * @example 30
             */
            gain?: number;
            /**
             * @description Points less the bids of open games. A past board leaves it out.
             * @example 105
             */
            available?: number;
            /**
             * @description On a friends' board, where `rank` is among the friends.
             * @example 14
             */
            overallRank?: number;
        };
        Group: {
            /** @example 7B */
            group: string;
            /** @example 28 */
            players: number;
            /**
             * @description Of points, ratings or scores, with one decimal more than they have.
             * @example 104.5
             */
            mean: number;
        };
        Board: {
            /**
             * @description `points`, a kind of game, or a score board's label.
             * @example code-break
             */
            board: string;
            /**
             * @example rating
             * @enum {string}
             */
            type: "points" | "rating" | "score";
            /** @example Code Break */
            title: string;
            /**
             * @description Those who are on it now.
             * @example 3
             */
            players: number;
            /**
             * @description This and the rest are of a score board.
             * @example high
             * @enum {string}
             */
            order?: "high" | "low";
            /**
             * @example best
             * @enum {string}
             */
            keep?: "best" | "latest" | "sum";
            /**
             * @example daily
             * @enum {string}
             */
            period?: "daily" | "weekly" | "monthly";
            /** @example 3 */
            decimals?: number;
            /**
             * @example number
             * @enum {string}
             */
            show?: "number" | "time";
            /** @example 0.5 */
            min?: number;
            /** @example 599.999 */
            max?: number;
            /** @example false */
            closed?: boolean;
        };
        PlayerRating: {
            /** @example code-break */
            board: string;
            /** @example Code Break */
            title: string;
            /** @example 1 */
            rank: number;
            /** @example 1190 */
            rating: number;
            /** @example 1 */
            played: number;
            /** @description The latest 200, oldest first. */
            games: components["schemas"]["RatingStep"][];
        };
        ExportedBoard: {
            /** @example main */
            league: string;
            /** @example 12 */
            position: number;
            players: ({
                /**
                 * Format: uuid
                 * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
                 */
                id: string;
                /** @example Lisa Smith */
                name: string;
                /** @example 1 */
                rank: number;
                /** @example 16 */
                played?: number;
                /** @example 13 */
                won?: number;
                /** @example 2 */
                lost?: number;
                /** @example 1 */
                tied?: number;
                /** @example 105 */
                points?: number;
                /** @example 81.2 */
                winRate?: number;
            } & {
                [key: string]: unknown;
            })[];
            /** @example code-break */
            board?: string;
            /** @example 2027-W01 */
            period?: string;
        };
        Point: {
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string | null;
        };
        Changes: {
            from: components["schemas"]["Point"];
            to: components["schemas"]["Point"];
            items: components["schemas"]["PlayerChange"][];
            /**
             * @description Always `null`.
             * @example
             */
            next: string | null;
        };
        Snapshot: {
            /** @example week-3 */
            label: string;
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @description The time of its board.
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string | null;
            /** @example 3 */
            players: number;
            /** @example 0 */
            openGames: number;
            /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
            sha256: string;
            /**
             * Format: date-time
             * @description The instant that it shows, if a schedule took it.
             * @example 2026-12-25T10:00:00.000Z
             */
            scheduledFor?: string;
        };
        RunOutcome: {
            /** @example level-1 */
            board: string;
            /**
             * @description Only on a board that has periods.
             * @example 2027-W01
             */
            period?: string;
            /**
             * @description The player's figure now.
             * @example 61.532
             */
            value: number;
            /** @example 3 */
            rank: number;
            /**
             * @description `null` if they were not on the board.
             * @example 7
             */
            previousRank: number | null;
            /**
             * @description Whether their figure is their first, or better than it was.
             * @example true
             */
            improved: boolean;
        };
        RunScore: {
            /** @example level-1 */
            board: string;
            /**
             * @description Only on a board that has periods.
             * @example 2027-W01
             */
            period?: string;
            /** @example 61.532 */
            value: number;
            /**
             * @description Unless it is 0.
             * @example 3
             */
            subscore?: number;
        };
        ListedRun: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /** @description In the order of their labels. */
            scores: components["schemas"]["RunScore"][];
            /**
             * JsonObject
             * @description It goes when its player is erased.
             */
            metadata?: Client.JsonObject;
            /** @example false */
            voided: boolean;
            /**
             * @description Its player's latest name.
             * @example Lisa Smith
             */
            name: string;
        };
        PlayerScore: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Lisa Smith */
            name: string;
            /**
             * @description For those who may use `ext:` ids.
             * @example 00417
             */
            externalId?: string;
            /** @example 7B */
            group?: string;
            /** @example 1 */
            rank: number;
            /**
             * @description On a friends' board, where `rank` is among the friends.
             * @example 14
             */
            overallRank?: number;
            /** @example 61.532 */
            value: number;
            /**
             * @description Left out if it is 0.
             * @example 3
             */
            subscore?: number;
            /**
             * @description Their runs on this board, in this period.
             * @example 5
             */
            count: number;
            /**
             * Format: uuid
             * @description The run that counts; in a sum, the last.
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            scoreId: string;
            /**
             * Format: date-time
             * @description Of that run.
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /**
             * JsonObject
             * @description Of that run.
             */
            metadata?: Client.JsonObject;
            /** @example level-1 */
            board: string;
            /**
             * @description The current one, on a board that has periods.
             * @example 2027-W01
             */
            period?: string;
        };
        ScoreBoardTerms: {
            /** @example level-1 */
            board: string;
            /**
             * @example score
             * @enum {string}
             */
            type: "score";
            /** @example Level 1 */
            title?: string;
            /**
             * @example high
             * @enum {string}
             */
            order: "high" | "low";
            /**
             * @example best
             * @enum {string}
             */
            keep: "best" | "latest" | "sum";
            /**
             * @example daily
             * @enum {string}
             */
            period?: "daily" | "weekly" | "monthly";
            /** @example 3 */
            decimals: number;
            /**
             * @example number
             * @enum {string}
             */
            show: "number" | "time";
            /** @example 20.5 */
            min?: number;
            /** @example 599.999 */
            max?: number;
            /** @example false */
            closed: boolean;
        };
        RecordedRun: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            boards: components["schemas"]["RunOutcome"][];
        };
        Run: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example 12 */
            position: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /** @description In the order of their labels. */
            scores: components["schemas"]["RunScore"][];
            /**
             * JsonObject
             * @description It goes when its player is erased.
             */
            metadata?: Client.JsonObject;
            /** @example false */
            voided: boolean;
        };
        SeasonWinner: {
            /**
             * @description `points`, or a kind of game.
             * @example code-break
             */
            board: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example Lisa Smith */
            name: string;
        };
        Season: {
            /** @example spring */
            label: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            endsAt: string;
            /**
             * @example continue
             * @enum {string}
             */
            then: "continue" | "reset" | "close";
            /**
             * @example daily
             * @enum {string}
             */
            repeat?: "daily" | "weekly" | "monthly";
            /**
             * @example coming
             * @enum {string}
             */
            status: "coming" | "ended";
            /** @description Up to ten of each board's first rank. */
            winners: components["schemas"]["SeasonWinner"][];
        };
        TournamentReport: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            gameId: string;
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            reporterId: string;
            /** @description What it would give, in the order of the pairing's `playerIds`. */
            points: number[];
        };
        TournamentPairing: {
            /**
             * @description From 1.
             * @example 1
             */
            board: number;
            /** @description The first moves first, and one alone has a bye. In a knockout, a place that nobody has reached is empty. */
            playerIds: string[];
            gameIds: string[];
            /** @description So far, in the order of `playerIds`. With `scoring` by `scores`, the sums of the games' scores. */
            points: number[];
            /** @example true */
            decided: boolean;
            /** @description Those who did not come, or had withdrawn. */
            forfeited: string[];
            /** @description Those who withdrew from a table that plays on without them. */
            gone?: string[];
            /** @description A player's report, while it waits to be confirmed. */
            reported?: components["schemas"]["TournamentReport"];
        };
        TournamentAbsentee: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example 0.5 */
            points: number;
        };
        TournamentRound: {
            pairings: components["schemas"]["TournamentPairing"][];
            /**
             * @description An organiser set its pairings.
             * @example false
             */
            byHand: boolean;
            /** @description The entrants who were left out of it. */
            absent: components["schemas"]["TournamentAbsentee"][];
        };
        TournamentStanding: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example Lisa Smith */
            name: string;
            /** @example 1 */
            rank: number;
            /** @example 2.5 */
            score: number;
            tieBreaks: number[];
            /** @example false */
            withdrawn: boolean;
        };
        TournamentAbsence: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            playerId: string;
            /** @example 0.5 */
            points: number;
            /** @example 2 */
            round: number;
        };
        Tournament: {
            /** @example spring */
            label: string;
            /**
             * GameKind
             * @description One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.
             */
            kind: Client.GameKind;
            /**
             * @example round-robin
             * @enum {string}
             */
            format: "round-robin" | "swiss" | "knockout";
            /**
             * @example open
             * @enum {string}
             */
            status: "open" | "running" | "finished" | "cancelled";
            /**
             * @description What ranks the players.
             * @example results
             * @enum {string}
             */
            scoring: "results" | "scores";
            /**
             * @description Of a full table.
             * @example 2
             */
            seats: number;
            /**
             * @description A table may have one seat less. The start settles it.
             * @example false
             */
            smallerTables: boolean;
            /** @example 1 */
            gamesPerPairing: number;
            /** @example 60 */
            turnSeconds: number;
            /**
             * @description Its games are played elsewhere.
             * @example false
             */
            outside: boolean;
            rounds: components["schemas"]["TournamentRound"][];
            standings: components["schemas"]["TournamentStanding"][];
            /**
             * @description Only an organiser opens its rounds.
             * @example false
             */
            hold: boolean;
            /**
             * @description The version of the rules of pairing and ranking, which it keeps from its start.
             * @example 2
             */
            rules: number;
            /** @description Empty until it has finished. */
            winners: string[];
            /** @description Those that were asked for, also for rounds to come. */
            absences: components["schemas"]["TournamentAbsence"][];
            /** @example Spring Open */
            title?: string;
            /**
             * @description Why the service cancelled it, or why it finished without its last round.
             * @example too-few
             * @enum {string}
             */
            reason?: "too-few" | "no-table" | "closed" | "season" | "rules" | "rules-missing" | "rules-failed" | "no-pairing";
            /**
             * JsonObject
             * @description The game's own options.
             */
            terms?: Client.JsonObject;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            startsAt?: string;
            /**
             * @description How many it is to have. Before the start, how many were asked for.
             * @example 3
             */
            plannedRounds?: number;
        };
        AuditProblem: {
            /** @example broken-chain */
            code: string;
            /** @example … */
            message: string;
            /** @example 12 */
            position?: number;
        };
        Notice: {
            /** @example debug-game */
            code: string;
            playerIds: string[];
            /** @example 60 */
            points: number;
            positions: number[];
            gameIds: string[];
            /** @example … */
            detail: string;
        };
        Audit: {
            /** @example true */
            ok: boolean;
            head: components["schemas"]["Receipt"];
            /** @example 12 */
            events: number;
            /** @example 2 */
            games: number;
            /** @example 0 */
            debugGames: number;
            /** @example 0 */
            openGames: number;
            /** @example [] */
            problems: components["schemas"]["AuditProblem"][];
            notices: components["schemas"]["Notice"][];
            unchecked?: {
                /**
                 * GameKind
                 * @description One of `/v1/kinds`, one that the service ran before, or one that is played elsewhere.
                 */
                kind: Client.GameKind;
                /** @example 1 */
                rules: number;
                /** @example 2 */
                games: number;
            }[];
            /**
             * @description The public half of the league's key, as a vkey.
             * @example playledger/main/8643c0b30c99b9ef+1a2b3c4d+AY…
             */
            verifierKey?: string;
            /**
             * @description A signed note: the origin, the tree's size and its root.
             * @example playledger/main/8643c0b30c99b9ef
             *     12
             *     …
             */
            checkpoint?: string;
            /**
             * ForkEvidence
             * @description Of a fork, for `playledger verify`.
             */
            evidence?: Client.ForkEvidence;
            /**
             * @description Those beyond the 100 largest.
             * @example 3
             */
            noticesLeftOut?: number;
            /**
             * @description Games cancelled because their rules were missing, or failed.
             * @example 1
             */
            cancelledForRules?: number;
            /**
             * @description How far the last event's date is ahead of the clock, if over a minute.
             * @example 3600
             */
            aheadSeconds?: number;
        };
        Event: {
            /** @example main */
            league: string;
            /** @example 12 */
            position: number;
            /** @example 12 */
            commandEnd: number;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            at: string;
            /** @example admin */
            actor: string;
            /**
             * @example PlayerRemoved
             * @enum {string}
             */
            type: "LeagueCreated" | "LeagueConfigured" | "LeagueTitled" | "KeyIssued" | "KeyRevoked" | "PlayerAdded" | "PlayerImported" | "PlayerRenamed" | "PlayerGrouped" | "ExternalIdChanged" | "PlayerRemoved" | "PlayerErased" | "PlayerBanned" | "BanLifted" | "GameOpened" | "BidPlaced" | "SeatDeclined" | "HandThrown" | "GuessSubmitted" | "LettersDealt" | "WordPlayed" | "TurnPassed" | "MoveMade" | "TurnGiven" | "TurnExtended" | "SeatLeft" | "SeatForfeited" | "GameCancelled" | "GamePlayed" | "GameVoided" | "ResultEntered" | "ResultConfirmed" | "PointsChanged" | "SnapshotTaken" | "InvitationIssued" | "InvitationRevoked" | "ScheduleCreated" | "ScheduleEnded" | "ScheduleAdvanced" | "SeasonScheduled" | "SeasonCalledOff" | "PlayerReset" | "SeasonEnded" | "TournamentCreated" | "TournamentEntered" | "TournamentLeft" | "TournamentChanged" | "AbsenceNoted" | "AbsenceTakenBack" | "TournamentStarted" | "RoundOpened" | "TournamentFinished" | "TournamentCancelled" | "RoundRedrawn" | "PairingReopened" | "PairingRemade" | "PairingForfeited" | "TableLeft" | "BoardCreated" | "BoardChanged" | "PeriodEnded" | "ScoreRecorded" | "ScoreVoided" | "WebhookAdded" | "WebhookRetried" | "WebhookRemoved";
            /** @example 1 */
            version: number;
            /**
             * @example {
             *       "playerId": "0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60"
             *     }
             */
            data: Record<string, never>;
            /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
            hash: string;
        } & (components["schemas"]["LeagueCreated"] | components["schemas"]["LeagueConfigured"] | components["schemas"]["LeagueTitled"] | components["schemas"]["KeyIssued"] | components["schemas"]["KeyRevoked"] | components["schemas"]["PlayerAdded"] | components["schemas"]["PlayerImported"] | components["schemas"]["PlayerRenamed"] | components["schemas"]["PlayerGrouped"] | components["schemas"]["ExternalIdChanged"] | components["schemas"]["PlayerRemoved"] | components["schemas"]["PlayerErased"] | components["schemas"]["PlayerBanned"] | components["schemas"]["BanLifted"] | components["schemas"]["GameOpened"] | components["schemas"]["BidPlaced"] | components["schemas"]["SeatDeclined"] | components["schemas"]["HandThrown"] | components["schemas"]["GuessSubmitted"] | components["schemas"]["LettersDealt"] | components["schemas"]["WordPlayed"] | components["schemas"]["TurnPassed"] | components["schemas"]["MoveMade"] | components["schemas"]["TurnGiven"] | components["schemas"]["TurnExtended"] | components["schemas"]["SeatLeft"] | components["schemas"]["SeatForfeited"] | components["schemas"]["GameCancelled"] | components["schemas"]["GamePlayed"] | components["schemas"]["GameVoided"] | components["schemas"]["ResultEntered"] | components["schemas"]["ResultConfirmed"] | components["schemas"]["PointsChanged"] | components["schemas"]["SnapshotTaken"] | components["schemas"]["InvitationIssued"] | components["schemas"]["InvitationRevoked"] | components["schemas"]["ScheduleCreated"] | components["schemas"]["ScheduleEnded"] | components["schemas"]["ScheduleAdvanced"] | components["schemas"]["SeasonScheduled"] | components["schemas"]["SeasonCalledOff"] | components["schemas"]["PlayerReset"] | components["schemas"]["SeasonEnded"] | components["schemas"]["TournamentCreated"] | components["schemas"]["TournamentEntered"] | components["schemas"]["TournamentLeft"] | components["schemas"]["TournamentChanged"] | components["schemas"]["AbsenceNoted"] | components["schemas"]["AbsenceTakenBack"] | components["schemas"]["TournamentStarted"] | components["schemas"]["RoundOpened"] | components["schemas"]["TournamentFinished"] | components["schemas"]["TournamentCancelled"] | components["schemas"]["RoundRedrawn"] | components["schemas"]["PairingReopened"] | components["schemas"]["PairingRemade"] | components["schemas"]["PairingForfeited"] | components["schemas"]["TableLeft"] | components["schemas"]["BoardCreated"] | components["schemas"]["BoardChanged"] | components["schemas"]["PeriodEnded"] | components["schemas"]["ScoreRecorded"] | components["schemas"]["ScoreVoided"] | components["schemas"]["WebhookAdded"] | components["schemas"]["WebhookRetried"] | components["schemas"]["WebhookRemoved"]);
        EventPage: {
            /**
             * @description From each digest to its text, unless that is erased or private.
             * @example {}
             */
            texts: {
                [key: string]: string;
            };
            /**
             * @description From each player id to that player's latest name.
             * @example {}
             */
            names: {
                [key: string]: string;
            };
            /**
             * @description From each actor to who that is.
             * @example {}
             */
            actors: {
                [key: string]: components["schemas"]["By"];
            };
            items: Client.LedgerEvent[];
            /**
             * @description The `cursor` of the next page; `null` on the last.
             * @example NTA
             */
            next: string | null;
            /**
             * @description From the position of each rename on the page to the name that it replaced.
             * @example {}
             */
            formerNames?: {
                [key: string]: string;
            };
            /**
             * @description From each kind of game of one's own to its title.
             * @example {}
             */
            titles?: {
                [key: string]: string;
            };
            /**
             * @description From the position of each move in such a game to the game's words for it.
             * @example {}
             */
            phrases?: {
                [key: string]: string;
            };
        };
        Consistency: {
            hashes: string[];
            /**
             * @description The root at `from`.
             * @example Yw3NKWbEM2aRElRIu7JbT/QSpJxzLbLIq8G4WBvXEN0=
             */
            root: string;
        };
        GameProof: {
            /**
             * @example playledger-game-proof
             * @enum {string}
             */
            format: "playledger-game-proof";
            /** @example 1 */
            version: number;
            /**
             * @description The public half of the league's key, as a vkey.
             * @example playledger/main/8643c0b30c99b9ef+1a2b3c4d+AY…
             */
            verifierKey: string;
            /**
             * @description A signed note: the origin, the tree's size and its root.
             * @example playledger/main/8643c0b30c99b9ef
             *     12
             *     …
             */
            checkpoint: string;
            events: {
                /** @example 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd */
                previous: string;
                /** JsonObject */
                event: Client.JsonObject;
                path: string[];
            }[];
            /**
             * @description From each player id to a name, which is not proven.
             * @example {}
             */
            names: {
                [key: string]: string;
            };
        };
        Rebuild: {
            /** @example 12 */
            events: number;
            /** @example 12 */
            position: number;
        };
        Schedule: {
            /** @example week */
            label: string;
            /**
             * Format: date-time
             * @example 2026-12-25T10:00:00.000Z
             */
            firstAt: string;
            /**
             * @example daily
             * @enum {string}
             */
            repeat: "daily" | "weekly" | "monthly";
            /**
             * Format: date-time
             * @description The time of its next snapshot.
             * @example 2026-12-25T10:00:00.000Z
             */
            nextAt: string;
        };
        Schedules: {
            items: components["schemas"]["Schedule"][];
        };
        RowChange: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example Ada */
            name: string;
            before: {
                /** @example 1 */
                rank: number;
                /** @example 130 */
                value: number;
            } | null;
            /** @description `null` for a player who has no rated game left. */
            after: {
                /** @example 1 */
                rank: number;
                /** @example 130 */
                value: number;
            } | null;
        };
        RefusedGame: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            gameId: string;
            /**
             * @example game-not-found
             * @enum {string}
             */
            code: "game-not-found" | "game-over" | "not-voidable" | "not-enough-points" | "limit-exceeded";
            /** @example This game is already voided. */
            detail: string;
        };
        BoardChange: {
            /**
             * @description `points`, or the kind of game of a rating board.
             * @example points
             */
            board: string;
            /** @description The whole board, in its new order. */
            items: components["schemas"]["RowChange"][];
        };
        Voids: {
            /** @description The games that were voided, or can be, newest first. */
            gameIds: string[];
            /** @description In a dry run: the games that would stop the void. `boards` still counts them. */
            refused: components["schemas"]["RefusedGame"][];
            /** @description Each board that changes. */
            boards: components["schemas"]["BoardChange"][];
        };
        AddedWebhook: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /**
             * @description Shown once. It checks the signature of each delivery.
             * @example whsec_…
             */
            secret?: string;
        };
        Webhook: {
            /**
             * Format: uuid
             * @example 0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60
             */
            id: string;
            /** @example https://example.org/playledger */
            url: string;
            /** @description `null` is all. */
            types: ("LeagueCreated" | "LeagueConfigured" | "LeagueTitled" | "KeyIssued" | "KeyRevoked" | "PlayerAdded" | "PlayerImported" | "PlayerRenamed" | "PlayerGrouped" | "ExternalIdChanged" | "PlayerRemoved" | "PlayerErased" | "PlayerBanned" | "BanLifted" | "GameOpened" | "BidPlaced" | "SeatDeclined" | "HandThrown" | "GuessSubmitted" | "LettersDealt" | "WordPlayed" | "TurnPassed" | "MoveMade" | "TurnGiven" | "TurnExtended" | "SeatLeft" | "SeatForfeited" | "GameCancelled" | "GamePlayed" | "GameVoided" | "ResultEntered" | "ResultConfirmed" | "PointsChanged" | "SnapshotTaken" | "InvitationIssued" | "InvitationRevoked" | "ScheduleCreated" | "ScheduleEnded" | "ScheduleAdvanced" | "SeasonScheduled" | "SeasonCalledOff" | "PlayerReset" | "SeasonEnded" | "TournamentCreated" | "TournamentEntered" | "TournamentLeft" | "TournamentChanged" | "AbsenceNoted" | "AbsenceTakenBack" | "TournamentStarted" | "RoundOpened" | "TournamentFinished" | "TournamentCancelled" | "RoundRedrawn" | "PairingReopened" | "PairingRemade" | "PairingForfeited" | "TableLeft" | "BoardCreated" | "BoardChanged" | "PeriodEnded" | "ScoreRecorded" | "ScoreVoided" | "WebhookAdded" | "WebhookRetried" | "WebhookRemoved")[] | null;
            /** @example false */
            externalIds: boolean;
            /**
             * @example active
             * @enum {string}
             */
            status: "active" | "failing" | "paused";
            /**
             * @description It has been delivered up to here.
             * @example 12
             */
            position: number;
            /**
             * @description Why it is failing or paused.
             * @example The receiver answered 503.
             */
            lastError?: string;
        };
        Problem: {
            /** @example about:blank */
            type: string;
            /** @example Conflict */
            title: string;
            /** @example 409 */
            status: number;
            /** ProblemCode */
            code: Client.ProblemCode;
            /** @example … */
            detail: string;
            /** ProblemErrors */
            errors?: Client.ProblemErrors;
            /** @description Of a file that was refused. */
            table?: components["schemas"]["FileTable"];
        };
        LeagueCreated: {
            /** @enum {string} */
            type: "LeagueCreated";
            /** @enum {integer} */
            version: 1;
            data: {
                public: boolean;
                closed: boolean;
                startingPoints: number;
                turnSeconds: number;
            };
        } | {
            /** @enum {string} */
            type: "LeagueCreated";
            /** @enum {integer} */
            version: 2;
            data: {
                public: boolean;
                closed: boolean;
                startingPoints: number;
                turnSeconds: number;
                selfRename: boolean;
                games: string[] | null;
                /** @description a list of {kind, title}, each kind of a-z, 0-9 and -, and each title of 1 to 60 characters */
                outsideGames: {
                    kind: string;
                    title: string;
                }[];
                maxBid: number | null;
                gamesPerDay: number | null;
                topUp: number | null;
                /** @description UTC or an Area/City name, such as Europe/London */
                timeZone: string;
                /** @description points, or a kind of game */
                homeBoard: string;
            };
        };
        LeagueConfigured: {
            /** @enum {string} */
            type: "LeagueConfigured";
            /** @enum {integer} */
            version: 1;
            data: {
                public: boolean;
                closed: boolean;
                startingPoints: number;
                turnSeconds: number;
            };
        } | {
            /** @enum {string} */
            type: "LeagueConfigured";
            /** @enum {integer} */
            version: 2;
            data: {
                public: boolean;
                closed: boolean;
                startingPoints: number;
                turnSeconds: number;
                selfRename: boolean;
                games: string[] | null;
                /** @description a list of {kind, title}, each kind of a-z, 0-9 and -, and each title of 1 to 60 characters */
                outsideGames: {
                    kind: string;
                    title: string;
                }[];
                maxBid: number | null;
                gamesPerDay: number | null;
                topUp: number | null;
                /** @description UTC or an Area/City name, such as Europe/London */
                timeZone: string;
                /** @description points, or a kind of game */
                homeBoard: string;
            };
        };
        LeagueTitled: {
            /** @enum {string} */
            type: "LeagueTitled";
            /** @enum {integer} */
            version: 1;
            data: {
                titleDigest?: string;
            };
        };
        KeyIssued: {
            /** @enum {string} */
            type: "KeyIssued";
            /** @enum {integer} */
            version: 1;
            data: {
                keyId: string;
                /** @enum {string} */
                role: "organiser" | "auditor" | "player";
                playerId?: string;
            };
        } | {
            /** @enum {string} */
            type: "KeyIssued";
            /** @enum {integer} */
            version: 2;
            data: {
                keyId: string;
                /** @enum {string} */
                role: "organiser" | "auditor" | "player" | "scorer";
                playerId?: string;
                labelDigest?: string;
            };
        } | {
            /** @enum {string} */
            type: "KeyIssued";
            /** @enum {integer} */
            version: 3;
            data: {
                keyId: string;
                /** @enum {string} */
                role: "organiser" | "auditor" | "player" | "scorer";
                playerId?: string;
                labelDigest?: string;
                /** @enum {boolean} */
                externalIds?: true;
                expiresAt?: string;
            };
        };
        KeyRevoked: {
            /** @enum {string} */
            type: "KeyRevoked";
            /** @enum {integer} */
            version: 1;
            data: {
                keyId: string;
            };
        };
        PlayerAdded: {
            /** @enum {string} */
            type: "PlayerAdded";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                nameDigest: string;
                points: number;
            };
        } | {
            /** @enum {string} */
            type: "PlayerAdded";
            /** @enum {integer} */
            version: 2;
            data: {
                playerId: string;
                nameDigest: string;
                points: number;
                /** @enum {boolean} */
                apart?: true;
                groupDigest?: string;
                invitationId?: string;
            };
        } | {
            /** @enum {string} */
            type: "PlayerAdded";
            /** @enum {integer} */
            version: 3;
            data: {
                playerId: string;
                nameDigest: string;
                points: number;
                /** @enum {boolean} */
                apart?: true;
                groupDigest?: string;
                invitationId?: string;
            };
        } | {
            /** @enum {string} */
            type: "PlayerAdded";
            /** @enum {integer} */
            version: 4;
            data: {
                playerId: string;
                nameDigest: string;
                points: number;
                groupDigest?: string;
                invitationId?: string;
            };
        };
        PlayerImported: {
            /** @enum {string} */
            type: "PlayerImported";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                nameDigest: string;
                played: number;
                won: number;
                lost: number;
                tied: number;
                points: number;
            };
        } | {
            /** @enum {string} */
            type: "PlayerImported";
            /** @enum {integer} */
            version: 2;
            data: {
                playerId: string;
                nameDigest: string;
                played: number;
                won: number;
                lost: number;
                tied: number;
                points: number;
                /** @enum {boolean} */
                apart?: true;
                groupDigest?: string;
            };
        } | {
            /** @enum {string} */
            type: "PlayerImported";
            /** @enum {integer} */
            version: 3;
            data: {
                playerId: string;
                nameDigest: string;
                played: number;
                won: number;
                lost: number;
                tied: number;
                points: number;
                groupDigest?: string;
            };
        };
        PlayerRenamed: {
            /** @enum {string} */
            type: "PlayerRenamed";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                nameDigest: string;
            };
        } | {
            /** @enum {string} */
            type: "PlayerRenamed";
            /** @enum {integer} */
            version: 2;
            data: {
                playerId: string;
                nameDigest: string;
                /** @enum {boolean} */
                apart?: true;
            };
        } | {
            /** @enum {string} */
            type: "PlayerRenamed";
            /** @enum {integer} */
            version: 3;
            data: {
                playerId: string;
                nameDigest: string;
            };
        };
        PlayerGrouped: {
            /** @enum {string} */
            type: "PlayerGrouped";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                groupDigest?: string;
            };
        };
        ExternalIdChanged: {
            /** @enum {string} */
            type: "ExternalIdChanged";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
            };
        };
        PlayerRemoved: {
            /** @enum {string} */
            type: "PlayerRemoved";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
            };
        };
        PlayerErased: {
            /** @enum {string} */
            type: "PlayerErased";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
            };
        };
        PlayerBanned: {
            /** @enum {string} */
            type: "PlayerBanned";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                noteDigest: string;
            };
        };
        BanLifted: {
            /** @enum {string} */
            type: "BanLifted";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
            };
        };
        GameOpened: {
            /** @enum {string} */
            type: "GameOpened";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                rules: number;
                commitment: string;
                seats: number;
                turnSeconds: number;
                debug: boolean;
                /** @enum {string} */
                kind: "rock-paper-scissors" | "code-break" | "word-zap";
                dictionary?: string;
            };
        } | {
            /** @enum {string} */
            type: "GameOpened";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                rules: number;
                commitment: string;
                seats: number;
                turnSeconds: number;
                debug: boolean;
                kind: string;
                terms?: {
                    [key: string]: unknown;
                };
            };
        } | {
            /** @enum {string} */
            type: "GameOpened";
            /** @enum {integer} */
            version: 3;
            data: {
                gameId: string;
                rules: number;
                commitment: string;
                seats: number;
                turnSeconds: number;
                debug: boolean;
                kind: string;
                terms?: {
                    [key: string]: unknown;
                };
                invited?: string[];
                /** @enum {boolean} */
                queued?: true;
                pairing?: string;
            };
        };
        BidPlaced: {
            /** @enum {string} */
            type: "BidPlaced";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                bid: number;
                nonce?: string;
            };
        };
        SeatDeclined: {
            /** @enum {string} */
            type: "SeatDeclined";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
            };
        };
        HandThrown: {
            /** @enum {string} */
            type: "HandThrown";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                /** @enum {string} */
                hand: "rock" | "paper" | "scissors";
                /** @enum {string} */
                computerHand: "rock" | "paper" | "scissors";
            };
        };
        GuessSubmitted: {
            /** @enum {string} */
            type: "GuessSubmitted";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                guess: string;
                correct: number;
                misplaced: number;
            };
        };
        LettersDealt: {
            /** @enum {string} */
            type: "LettersDealt";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                racks: string[];
                firstSeat: number;
            };
        };
        WordPlayed: {
            /** @enum {string} */
            type: "WordPlayed";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                word: string;
            };
        };
        TurnPassed: {
            /** @enum {string} */
            type: "TurnPassed";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                letter: string;
            };
        };
        MoveMade: {
            /** @enum {string} */
            type: "MoveMade";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                move?: {
                    [key: string]: unknown;
                };
                sealed?: number;
                outcome?: {
                    [key: string]: unknown;
                };
                toMove: string[];
            };
        };
        TurnGiven: {
            /** @enum {string} */
            type: "TurnGiven";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                toMove: string[];
            };
        };
        TurnExtended: {
            /** @enum {string} */
            type: "TurnExtended";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                waitedMs: number;
            };
        } | {
            /** @enum {string} */
            type: "TurnExtended";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                waitedMs: number;
                since?: string;
            };
        };
        SeatLeft: {
            /** @enum {string} */
            type: "SeatLeft";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
            };
        };
        SeatForfeited: {
            /** @enum {string} */
            type: "SeatForfeited";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId: string;
                /** @enum {string} */
                reason: "resigned" | "timeout" | "removed";
            };
        } | {
            /** @enum {string} */
            type: "SeatForfeited";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                playerId: string;
                /** @enum {string} */
                reason: "resigned" | "timeout" | "removed" | "banned";
            };
        };
        GameCancelled: {
            /** @enum {string} */
            type: "GameCancelled";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                seed: string;
            };
        } | {
            /** @enum {string} */
            type: "GameCancelled";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                seed: string;
                /** @enum {string} */
                reason?: "abandoned" | "rules-missing" | "rules-failed";
            };
        } | {
            /** @enum {string} */
            type: "GameCancelled";
            /** @enum {integer} */
            version: 3;
            data: {
                gameId: string;
                seed?: string;
                /** @enum {string} */
                reason?: "abandoned" | "rules-missing" | "rules-failed" | "unconfirmed" | "rejected" | "tournament" | "season";
            };
        };
        GamePlayed: {
            /** @enum {string} */
            type: "GamePlayed";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                seed: string;
                results: {
                    playerId: string;
                    /** @enum {string} */
                    result: "win" | "loss" | "tie";
                }[];
                /** @enum {string} */
                kind: "rock-paper-scissors" | "code-break" | "word-zap";
            };
        } | {
            /** @enum {string} */
            type: "GamePlayed";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                seed: string;
                results: {
                    playerId: string;
                    /** @enum {string} */
                    result: "win" | "loss" | "tie";
                }[];
                kind: string;
            };
        } | {
            /** @enum {string} */
            type: "GamePlayed";
            /** @enum {integer} */
            version: 3;
            data: {
                gameId: string;
                results: {
                    playerId: string;
                    /** @enum {string} */
                    result: "win" | "loss" | "tie";
                }[];
                kind: string;
                seed?: string;
                /** @enum {boolean} */
                cut?: true;
            };
        } | {
            /** @enum {string} */
            type: "GamePlayed";
            /** @enum {integer} */
            version: 4;
            data: {
                gameId: string;
                results: {
                    playerId: string;
                    /** @enum {string} */
                    result: "win" | "loss" | "tie";
                    place?: number;
                    score?: number;
                }[];
                kind: string;
                seed?: string;
                /** @enum {boolean} */
                cut?: true;
            };
        };
        GameVoided: {
            /** @enum {string} */
            type: "GameVoided";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                noteDigest: string;
            };
        } | {
            /** @enum {string} */
            type: "GameVoided";
            /** @enum {integer} */
            version: 2;
            data: {
                gameId: string;
                noteDigest: string;
                untaken?: {
                    playerId: string;
                    points: number;
                }[];
            };
        };
        ResultEntered: {
            /** @enum {string} */
            type: "ResultEntered";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                kind: string;
                sides: {
                    playerIds: string[];
                    place: number;
                    scoreDigest?: string;
                }[];
                noteDigest?: string;
                reporterId?: string;
                turnSeconds: number;
                pairing?: string;
                forfeited?: string[];
            };
        };
        ResultConfirmed: {
            /** @enum {string} */
            type: "ResultConfirmed";
            /** @enum {integer} */
            version: 1;
            data: {
                gameId: string;
                playerId?: string;
            };
        };
        PointsChanged: {
            /** @enum {string} */
            type: "PointsChanged";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                delta: number;
                points: number;
                gameId?: string;
                noteDigest?: string;
                /** @enum {string} */
                reason: "game" | "void" | "correction";
            };
        } | {
            /** @enum {string} */
            type: "PointsChanged";
            /** @enum {integer} */
            version: 2;
            data: {
                playerId: string;
                delta: number;
                points: number;
                gameId?: string;
                noteDigest?: string;
                /** @enum {string} */
                reason: "game" | "void" | "correction" | "award" | "top-up";
            };
        };
        SnapshotTaken: {
            /** @enum {string} */
            type: "SnapshotTaken";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                position: number;
                players: number;
                openGames: number;
                sha256: string;
            };
        };
        InvitationIssued: {
            /** @enum {string} */
            type: "InvitationIssued";
            /** @enum {integer} */
            version: 1;
            data: {
                invitationId: string;
                groupDigest?: string;
                maxUses?: number;
                expiresAt?: string;
            };
        };
        InvitationRevoked: {
            /** @enum {string} */
            type: "InvitationRevoked";
            /** @enum {integer} */
            version: 1;
            data: {
                invitationId: string;
            };
        };
        ScheduleCreated: {
            /** @enum {string} */
            type: "ScheduleCreated";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                firstAt: string;
                /** @enum {string} */
                repeat: "daily" | "weekly" | "monthly";
            };
        };
        ScheduleEnded: {
            /** @enum {string} */
            type: "ScheduleEnded";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
            };
        };
        ScheduleAdvanced: {
            /** @enum {string} */
            type: "ScheduleAdvanced";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                snapshot: string;
                scheduledFor: string;
                nextAt: string;
            };
        };
        SeasonScheduled: {
            /** @enum {string} */
            type: "SeasonScheduled";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                endsAt: string;
                /** @enum {string} */
                then: "continue" | "reset" | "close";
                /** @enum {string} */
                repeat?: "weekly" | "monthly";
            };
        } | {
            /** @enum {string} */
            type: "SeasonScheduled";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                endsAt: string;
                /** @enum {string} */
                then: "continue" | "reset" | "close";
                /** @enum {string} */
                repeat?: "daily" | "weekly" | "monthly";
                earlier?: number;
            };
        };
        SeasonCalledOff: {
            /** @enum {string} */
            type: "SeasonCalledOff";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
            };
        };
        PlayerReset: {
            /** @enum {string} */
            type: "PlayerReset";
            /** @enum {integer} */
            version: 1;
            data: {
                playerId: string;
                delta: number;
                points: number;
                /** @enum {string} */
                reason: "reset";
            };
        };
        SeasonEnded: {
            /** @enum {string} */
            type: "SeasonEnded";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                endsAt: string;
                /** @enum {string} */
                then: "continue" | "reset" | "close";
                nextEndsAt?: string;
            };
        };
        TournamentCreated: {
            /** @enum {string} */
            type: "TournamentCreated";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                kind: string;
                rules?: number;
                terms?: {
                    [key: string]: unknown;
                };
                /** @enum {string} */
                format: "round-robin" | "swiss" | "knockout";
                playerIds: string[];
                rounds?: number;
                gamesPerPairing: number;
                turnSeconds: number;
                startsAt?: string;
            };
        } | {
            /** @enum {string} */
            type: "TournamentCreated";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                title?: string;
                hold?: boolean;
                kind: string;
                rules?: number;
                terms?: {
                    [key: string]: unknown;
                };
                /** @enum {string} */
                format: "round-robin" | "swiss" | "knockout";
                /** @enum {string} */
                scoring?: "scores";
                seats?: number;
                playerIds: string[];
                rounds?: number;
                gamesPerPairing: number;
                turnSeconds: number;
                startsAt?: string;
            };
        };
        TournamentEntered: {
            /** @enum {string} */
            type: "TournamentEntered";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                playerId: string;
            };
        } | {
            /** @enum {string} */
            type: "TournamentEntered";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                playerId: string;
            };
        };
        TournamentLeft: {
            /** @enum {string} */
            type: "TournamentLeft";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                playerId: string;
            };
        };
        TournamentChanged: {
            /** @enum {string} */
            type: "TournamentChanged";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                title?: string | null;
                hold?: boolean;
                playerIds?: string[];
                startsAt?: string | null;
                rounds?: number;
            };
        };
        AbsenceNoted: {
            /** @enum {string} */
            type: "AbsenceNoted";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                playerId: string;
                round: number;
                halves: number;
            };
        };
        AbsenceTakenBack: {
            /** @enum {string} */
            type: "AbsenceTakenBack";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                playerId: string;
                round: number;
            };
        };
        TournamentStarted: {
            /** @enum {string} */
            type: "TournamentStarted";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                playerIds: string[];
                rounds: number;
            };
        } | {
            /** @enum {string} */
            type: "TournamentStarted";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                playerIds: string[];
                rounds: number;
                /** @enum {number} */
                edition?: 2;
                rules?: number;
                terms?: {
                    [key: string]: unknown;
                };
                smallerTable?: {
                    terms?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        RoundOpened: {
            /** @enum {string} */
            type: "RoundOpened";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                round: number;
                pairings: string[][];
            };
        } | {
            /** @enum {string} */
            type: "RoundOpened";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                round: number;
                pairings: string[][];
                absent?: string[];
            };
        };
        TournamentFinished: {
            /** @enum {string} */
            type: "TournamentFinished";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                standings: {
                    playerId: string;
                    rank: number;
                    halves: number;
                }[];
            };
        } | {
            /** @enum {string} */
            type: "TournamentFinished";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                standings: {
                    playerId: string;
                    rank: number;
                    halves?: number;
                    score?: string;
                }[];
                /** @enum {string} */
                reason?: "too-few" | "no-table" | "no-pairing";
            };
        };
        TournamentCancelled: {
            /** @enum {string} */
            type: "TournamentCancelled";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                /** @enum {string} */
                reason?: "too-few" | "closed" | "season";
            };
        } | {
            /** @enum {string} */
            type: "TournamentCancelled";
            /** @enum {integer} */
            version: 2;
            data: {
                label: string;
                /** @enum {string} */
                reason?: "too-few" | "no-table" | "closed" | "season" | "rules" | "rules-missing" | "rules-failed";
            };
        };
        RoundRedrawn: {
            /** @enum {string} */
            type: "RoundRedrawn";
            /** @enum {integer} */
            version: 1;
            data: {
                label: string;
                round: number;
                pairings: string[][];
                absent?: string[];
                /** @enum {boolean} */
                byHand?: true;
            };
        };
        PairingReopened: {
            /** @enum {string} */
            type: "PairingReopened";
            /** @enum {integer} */
            version: 1;
            data: {
                pairing: string;
                unmade: string[];
            };
        };
        PairingRemade: {
            /** @enum {string} */
            type: "PairingRemade";
            /** @enum {integer} */
            version: 1;
            data: {
                pairing: string;
                playerIds: string[];
            };
        };
        PairingForfeited: {
            /** @enum {string} */
            type: "PairingForfeited";
            /** @enum {integer} */
            version: 1;
            data: {
                pairing: string;
                playerIds: string[];
            };
        };
        TableLeft: {
            /** @enum {string} */
            type: "TableLeft";
            /** @enum {integer} */
            version: 1;
            data: {
                pairing: string;
                playerIds: string[];
            };
        };
        BoardCreated: {
            /** @enum {string} */
            type: "BoardCreated";
            /** @enum {integer} */
            version: 1;
            data: {
                board: string;
                title?: string;
                /** @enum {string} */
                order: "high" | "low";
                /** @enum {string} */
                keep: "best" | "latest" | "sum";
                /** @enum {string} */
                period?: "daily" | "weekly" | "monthly";
                decimals: number;
                /** @enum {string} */
                show: "number" | "time";
                min?: number;
                max?: number;
                closed: boolean;
            };
        };
        BoardChanged: {
            /** @enum {string} */
            type: "BoardChanged";
            /** @enum {integer} */
            version: 1;
            data: {
                board: string;
                title?: string;
                /** @enum {string} */
                order: "high" | "low";
                /** @enum {string} */
                keep: "best" | "latest" | "sum";
                /** @enum {string} */
                period?: "daily" | "weekly" | "monthly";
                decimals: number;
                /** @enum {string} */
                show: "number" | "time";
                min?: number;
                max?: number;
                closed: boolean;
            };
        };
        PeriodEnded: {
            /** @enum {string} */
            type: "PeriodEnded";
            /** @enum {integer} */
            version: 1;
            data: {
                board: string;
                period: string;
            };
        };
        ScoreRecorded: {
            /** @enum {string} */
            type: "ScoreRecorded";
            /** @enum {integer} */
            version: 1;
            data: {
                scoreId: string;
                playerId: string;
                scores: {
                    board: string;
                    period?: string;
                    value: number;
                    decimals?: number;
                    subscore?: number;
                    endsAt?: string;
                }[];
                metadataDigest?: string;
            };
        };
        ScoreVoided: {
            /** @enum {string} */
            type: "ScoreVoided";
            /** @enum {integer} */
            version: 1;
            data: {
                scoreId: string;
                playerId: string;
                run: {
                    position: number;
                    at: string;
                    metadataDigest?: string;
                };
                scores: {
                    board: string;
                    period?: string;
                    value: number;
                    decimals?: number;
                    subscore?: number;
                    remains?: {
                        value: number;
                        subscore: number;
                        count: number;
                        reached: number;
                        scoreId: string;
                        at: string;
                        metadataDigest?: string;
                    };
                }[];
                noteDigest: string;
            };
        };
        WebhookAdded: {
            /** @enum {string} */
            type: "WebhookAdded";
            /** @enum {integer} */
            version: 1;
            data: {
                webhookId: string;
                externalIds: boolean;
            };
        };
        WebhookRetried: {
            /** @enum {string} */
            type: "WebhookRetried";
            /** @enum {integer} */
            version: 1;
            data: {
                webhookId: string;
                after?: number;
            };
        };
        WebhookRemoved: {
            /** @enum {string} */
            type: "WebhookRemoved";
            /** @enum {integer} */
            version: 1;
            data: {
                webhookId: string;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type NewLeagueDto = components['schemas']['NewLeagueDto'];
export type LeagueChangesDto = components['schemas']['LeagueChangesDto'];
export type KeyDto = components['schemas']['KeyDto'];
export type NewPlayerDto = components['schemas']['NewPlayerDto'];
export type PlayerChangesDto = components['schemas']['PlayerChangesDto'];
export type CorrectionDto = components['schemas']['CorrectionDto'];
export type InvitationDto = components['schemas']['InvitationDto'];
export type JoinDto = components['schemas']['JoinDto'];
export type AwardDto = components['schemas']['AwardDto'];
export type BidDto = components['schemas']['BidDto'];
export type MoveDto = components['schemas']['MoveDto'];
export type ThrowDto = components['schemas']['ThrowDto'];
export type GuessDto = components['schemas']['GuessDto'];
export type SeatDto = components['schemas']['SeatDto'];
export type ActingDto = components['schemas']['ActingDto'];
export type RematchDto = components['schemas']['RematchDto'];
export type WordDto = components['schemas']['WordDto'];
export type TurnDto = components['schemas']['TurnDto'];
export type VoidDto = components['schemas']['VoidDto'];
export type ResultDto = components['schemas']['ResultDto'];
export type QueueDto = components['schemas']['QueueDto'];
export type SnapshotDto = components['schemas']['SnapshotDto'];
export type NewBoardDto = components['schemas']['NewBoardDto'];
export type BoardChangesDto = components['schemas']['BoardChangesDto'];
export type RunDto = components['schemas']['RunDto'];
export type ScoreVoidDto = components['schemas']['ScoreVoidDto'];
export type SeasonDto = components['schemas']['SeasonDto'];
export type TournamentDto = components['schemas']['TournamentDto'];
export type TournamentChangeDto = components['schemas']['TournamentChangeDto'];
export type AbsenceDto = components['schemas']['AbsenceDto'];
export type RedrawDto = components['schemas']['RedrawDto'];
export type BanDto = components['schemas']['BanDto'];
export type Receipt = components['schemas']['Receipt'];
export type Summary = components['schemas']['Summary'];
export type AuditDto = components['schemas']['AuditDto'];
export type ScheduleDto = components['schemas']['ScheduleDto'];
export type GameChoiceDto = components['schemas']['GameChoiceDto'];
export type VoidsDto = components['schemas']['VoidsDto'];
export type WebhookDto = components['schemas']['WebhookDto'];
export type WebhookRetryDto = components['schemas']['WebhookRetryDto'];
export type Health = components['schemas']['Health'];
export type SignedReceipt = components['schemas']['SignedReceipt'];
export type ComingSeason = components['schemas']['ComingSeason'];
export type League = components['schemas']['League'];
export type DeletedLeague = components['schemas']['DeletedLeague'];
export type Me = components['schemas']['Me'];
export type Key = components['schemas']['Key'];
export type FieldError = components['schemas']['FieldError'];
export type LineError = components['schemas']['LineError'];
export type GroupChange = components['schemas']['GroupChange'];
export type ChangedPlayer = components['schemas']['ChangedPlayer'];
export type PreviewedPlayer = components['schemas']['PreviewedPlayer'];
export type Player = components['schemas']['Player'];
export type RosterChanges = components['schemas']['RosterChanges'];
export type FileTable = components['schemas']['FileTable'];
export type Import = components['schemas']['Import'];
export type By = components['schemas']['By'];
export type StatementLine = components['schemas']['StatementLine'];
export type Invitation = components['schemas']['Invitation'];
export type Joined = components['schemas']['Joined'];
export type NextTopUp = components['schemas']['NextTopUp'];
export type Seat = components['schemas']['Seat'];
export type MoveText = components['schemas']['MoveText'];
export type OwnMove = components['schemas']['OwnMove'];
export type Side = components['schemas']['Side'];
export type Game = components['schemas']['Game'];
export type SeatRange = components['schemas']['SeatRange'];
export type Kind = components['schemas']['Kind'];
export type RatingStep = components['schemas']['RatingStep'];
export type PlayerChange = components['schemas']['PlayerChange'];
export type RatedPlayer = components['schemas']['RatedPlayer'];
export type BoardPlace = components['schemas']['BoardPlace'];
export type ScoredPlayer = components['schemas']['ScoredPlayer'];
export type BoardPlayer = components['schemas']['BoardPlayer'];
export type Group = components['schemas']['Group'];
export type Board = components['schemas']['Board'];
export type PlayerRating = components['schemas']['PlayerRating'];
export type ExportedBoard = components['schemas']['ExportedBoard'];
export type Point = components['schemas']['Point'];
export type Changes = components['schemas']['Changes'];
export type Snapshot = components['schemas']['Snapshot'];
export type RunOutcome = components['schemas']['RunOutcome'];
export type RunScore = components['schemas']['RunScore'];
export type ListedRun = components['schemas']['ListedRun'];
export type PlayerScore = components['schemas']['PlayerScore'];
export type ScoreBoardTerms = components['schemas']['ScoreBoardTerms'];
export type RecordedRun = components['schemas']['RecordedRun'];
export type Run = components['schemas']['Run'];
export type SeasonWinner = components['schemas']['SeasonWinner'];
export type Season = components['schemas']['Season'];
export type TournamentReport = components['schemas']['TournamentReport'];
export type TournamentPairing = components['schemas']['TournamentPairing'];
export type TournamentAbsentee = components['schemas']['TournamentAbsentee'];
export type TournamentRound = components['schemas']['TournamentRound'];
export type TournamentStanding = components['schemas']['TournamentStanding'];
export type TournamentAbsence = components['schemas']['TournamentAbsence'];
export type Tournament = components['schemas']['Tournament'];
export type AuditProblem = components['schemas']['AuditProblem'];
export type Notice = components['schemas']['Notice'];
export type Audit = components['schemas']['Audit'];
export type Event = components['schemas']['Event'];
export type EventPage = components['schemas']['EventPage'];
export type Consistency = components['schemas']['Consistency'];
export type GameProof = components['schemas']['GameProof'];
export type Rebuild = components['schemas']['Rebuild'];
export type Schedule = components['schemas']['Schedule'];
export type Schedules = components['schemas']['Schedules'];
export type RowChange = components['schemas']['RowChange'];
export type RefusedGame = components['schemas']['RefusedGame'];
export type BoardChange = components['schemas']['BoardChange'];
export type Voids = components['schemas']['Voids'];
export type AddedWebhook = components['schemas']['AddedWebhook'];
export type Webhook = components['schemas']['Webhook'];
export type Problem = components['schemas']['Problem'];
export type LeagueCreated = components['schemas']['LeagueCreated'];
export type LeagueConfigured = components['schemas']['LeagueConfigured'];
export type LeagueTitled = components['schemas']['LeagueTitled'];
export type KeyIssued = components['schemas']['KeyIssued'];
export type KeyRevoked = components['schemas']['KeyRevoked'];
export type PlayerAdded = components['schemas']['PlayerAdded'];
export type PlayerImported = components['schemas']['PlayerImported'];
export type PlayerRenamed = components['schemas']['PlayerRenamed'];
export type PlayerGrouped = components['schemas']['PlayerGrouped'];
export type ExternalIdChanged = components['schemas']['ExternalIdChanged'];
export type PlayerRemoved = components['schemas']['PlayerRemoved'];
export type PlayerErased = components['schemas']['PlayerErased'];
export type PlayerBanned = components['schemas']['PlayerBanned'];
export type BanLifted = components['schemas']['BanLifted'];
export type GameOpened = components['schemas']['GameOpened'];
export type BidPlaced = components['schemas']['BidPlaced'];
export type SeatDeclined = components['schemas']['SeatDeclined'];
export type HandThrown = components['schemas']['HandThrown'];
export type GuessSubmitted = components['schemas']['GuessSubmitted'];
export type LettersDealt = components['schemas']['LettersDealt'];
export type WordPlayed = components['schemas']['WordPlayed'];
export type TurnPassed = components['schemas']['TurnPassed'];
export type MoveMade = components['schemas']['MoveMade'];
export type TurnGiven = components['schemas']['TurnGiven'];
export type TurnExtended = components['schemas']['TurnExtended'];
export type SeatLeft = components['schemas']['SeatLeft'];
export type SeatForfeited = components['schemas']['SeatForfeited'];
export type GameCancelled = components['schemas']['GameCancelled'];
export type GamePlayed = components['schemas']['GamePlayed'];
export type GameVoided = components['schemas']['GameVoided'];
export type ResultEntered = components['schemas']['ResultEntered'];
export type ResultConfirmed = components['schemas']['ResultConfirmed'];
export type PointsChanged = components['schemas']['PointsChanged'];
export type SnapshotTaken = components['schemas']['SnapshotTaken'];
export type InvitationIssued = components['schemas']['InvitationIssued'];
export type InvitationRevoked = components['schemas']['InvitationRevoked'];
export type ScheduleCreated = components['schemas']['ScheduleCreated'];
export type ScheduleEnded = components['schemas']['ScheduleEnded'];
export type ScheduleAdvanced = components['schemas']['ScheduleAdvanced'];
export type SeasonScheduled = components['schemas']['SeasonScheduled'];
export type SeasonCalledOff = components['schemas']['SeasonCalledOff'];
export type PlayerReset = components['schemas']['PlayerReset'];
export type SeasonEnded = components['schemas']['SeasonEnded'];
export type TournamentCreated = components['schemas']['TournamentCreated'];
export type TournamentEntered = components['schemas']['TournamentEntered'];
export type TournamentLeft = components['schemas']['TournamentLeft'];
export type TournamentChanged = components['schemas']['TournamentChanged'];
export type AbsenceNoted = components['schemas']['AbsenceNoted'];
export type AbsenceTakenBack = components['schemas']['AbsenceTakenBack'];
export type TournamentStarted = components['schemas']['TournamentStarted'];
export type RoundOpened = components['schemas']['RoundOpened'];
export type TournamentFinished = components['schemas']['TournamentFinished'];
export type TournamentCancelled = components['schemas']['TournamentCancelled'];
export type RoundRedrawn = components['schemas']['RoundRedrawn'];
export type PairingReopened = components['schemas']['PairingReopened'];
export type PairingRemade = components['schemas']['PairingRemade'];
export type PairingForfeited = components['schemas']['PairingForfeited'];
export type TableLeft = components['schemas']['TableLeft'];
export type BoardCreated = components['schemas']['BoardCreated'];
export type BoardChanged = components['schemas']['BoardChanged'];
export type PeriodEnded = components['schemas']['PeriodEnded'];
export type ScoreRecorded = components['schemas']['ScoreRecorded'];
export type ScoreVoided = components['schemas']['ScoreVoided'];
export type WebhookAdded = components['schemas']['WebhookAdded'];
export type WebhookRetried = components['schemas']['WebhookRetried'];
export type WebhookRemoved = components['schemas']['WebhookRemoved'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
