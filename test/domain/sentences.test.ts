import { describe, expect, it } from '@jest/globals';
import { EVENT_TYPES } from '../../src/domain/rulebook.js';
import { eventSentence, statementSentence } from '../../src/domain/sentences.js';

const ada = 'aaaaaaaa-0000-4000-8000-000000000000';
const bo = 'bbbbbbbb-0000-4000-8000-000000000000';
const cy = 'cccccccc-0000-4000-8000-000000000000';
const keyId = '12345678-0000-4000-8000-000000000000';
const page = {
  names: { [ada]: 'Ada', [bo]: 'Bo', [cy]: 'Cy' },
  texts: { firstName: 'Ada King', note: 'Quiz bonus', lines: ' First line\r\n\tsecond\u2028third\u001b[2J' },
};
const say = (type, data) => eventSentence({ type, version: 1, data } as never, page);

const settings = { public: false, closed: false, startingPoints: 100, turnSeconds: 86_400 };
const results = (...outcomes) => outcomes.map((result, seat) => ({ playerId: [ada, bo, cy][seat], result }));
const change = (reason, delta, points, more = {}) => ({ playerId: ada, reason, delta, points, ...more });

// prettier-ignore
const EVENTS: [string, object, string][] = [
  ['LeagueCreated', settings, 'The league was created: it is private and open for bids, players start with 100 points, and a turn may take 1 day.'],
  ['LeagueConfigured', { public: true, closed: true, startingPoints: 1, turnSeconds: 90 }, "The league's settings were changed: it is public and closed to bids, players start with 1 point, and a turn may take 90 seconds."],
  ['KeyIssued', { keyId, role: 'auditor' }, "An auditor's key (12345678) was issued."],
  ['KeyIssued', { keyId, role: 'player', playerId: ada }, "A player's key (12345678) was issued to Ada."],
  ['KeyRevoked', { keyId }, 'A key (12345678) was revoked.'],
  ['PlayerAdded', { playerId: ada, nameDigest: 'firstName', points: 100 }, 'Ada King joined the league with 100 points.'],
  ['PlayerImported', { playerId: bo, played: 5, won: 4, lost: 0, tied: 1, points: 70 }, 'Bo was imported with 70 points and 5 games (4 won, 0 lost, 1 tied).'],
  ['PlayerImported', { playerId: bo, played: 0, won: 0, lost: 0, tied: 0, points: 70 }, 'Bo was imported with 70 points and no games.'],
  ['PlayerRenamed', { playerId: ada, nameDigest: 'firstName' }, 'A player was renamed to Ada King.'],
  ['PlayerRenamed', { playerId: keyId, nameDigest: 'gone' }, 'Erased player 12345678 was renamed.'],
  ['PlayerRemoved', { playerId: ada }, 'Ada was removed from the league.'],
  ['PlayerBanned', { playerId: ada, noteDigest: 'note' }, 'Ada was banned. Note: "Quiz bonus"'],
  ['BanLifted', { playerId: ada }, 'The ban of Ada was lifted.'],
  ['PlayerErased', { playerId: ada }, "A player's names and notes were erased. They now show as Erased player aaaaaaaa."],
  ['GameOpened', { kind: 'code-break', seats: 1, debug: false }, 'A game of Code Break was opened.'],
  ['GameOpened', { kind: 'code-break', seats: 1, debug: true }, 'A debug game of Code Break was opened. Organisers can see its secret.'],
  ['GameOpened', { kind: 'word-zap', seats: 2, dictionary: 'none' }, 'A game of Word Zap was opened for 2 players.'],
  ['GameOpened', { kind: 'word-zap', seats: 3, dictionary: 'ab12' }, 'A game of Word Zap was opened for 3 players, with real words only.'],
  ['BidPlaced', { playerId: ada, bid: 1 }, 'Ada bid 1 point.'],
  ['BidPlaced', { playerId: ada, bid: 0 }, 'Ada took a seat in a friendly game, with no bid.'],
  ['HandThrown', { playerId: ada, hand: 'paper', computerHand: 'rock' }, 'Ada chose paper, and the computer chose rock.'],
  ['GuessSubmitted', { playerId: ada, guess: '012', correct: 1, misplaced: 2 }, 'Ada guessed 012: 1 digit in the right place, 2 in the wrong place.'],
  ['GuessSubmitted', { playerId: ada, guess: '021', correct: 3, misplaced: 0 }, 'Ada guessed 021 and broke the code.'],
  ['LettersDealt', { racks: ['rliaeha', 'xtauaex'], firstSeat: 0 }, 'Letters were dealt: rliaeha and xtauaex. Seat 1 goes first.'],
  ['WordPlayed', { playerId: ada, word: 'hair' }, 'Ada played the word "hair".'],
  ['TurnPassed', { playerId: bo, letter: 'l' }, 'Bo passed, and drew the letter "l".'],
  ['MoveMade', { playerId: ada, move: { column: 3 } }, 'Ada played {"column":3}.'],
  ['MoveMade', { playerId: ada, sealed: 17, outcome: { die: 4 } }, 'Ada made a sealed move, and chance gave {"die":4}.'],
  ['TurnGiven', { toMove: [ada, bo] }, 'The turn went to Ada and Bo.'],
  ['TurnGiven', { toMove: [] }, 'Nobody had a move left.'],
  ['GameOpened', { kind: 'connect-four', seats: 2 }, 'A game of Connect Four was opened for 2 players.'],
  ['GameCancelled', { reason: 'rules-missing', seed: 'seed' }, 'A game was cancelled because the service did not have its rules, and its bids were freed.'],
  ['TurnExtended', { waitedMs: 11_400 }, 'The service could not take a move for 12 seconds, and gave that time back.'],
  ['SeatDeclined', { playerId: bo }, 'Bo declined a challenge.'],
  ['SeatLeft', { playerId: bo }, 'Bo left a game before it began, at no cost.'],
  ['SeatForfeited', { playerId: bo, reason: 'resigned' }, 'Bo resigned, and forfeited the game.'],
  ['SeatForfeited', { playerId: bo, reason: 'timeout' }, 'Bo ran out of time, and forfeited the game.'],
  ['SeatForfeited', { playerId: bo, reason: 'removed' }, 'Bo forfeited the game on being removed from the league.'],
  ['GameCancelled', { reason: 'rejected' }, 'A game was cancelled because its result was rejected.'],
  ['GameCancelled', { seed: 'seed' }, 'A game was cancelled before it began, and its bids were freed.'],
  ['GamePlayed', { kind: 'rock-paper-scissors', results: results('tie') }, 'A game of Rock-Paper-Scissors ended: Ada tied.'],
  ['GamePlayed', { kind: 'word-zap', results: results('loss', 'win', 'loss') }, 'A game of Word Zap ended: Bo won; Ada and Cy lost.'],
  ['GameVoided', { noteDigest: 'note' }, 'A game was voided, so it no longer counts. Note: "Quiz bonus"'],
  ['PointsChanged', change('game', 30, 130), 'Ada won 30 points, and now has 130.'],
  ['PointsChanged', change('game', -1, 99), 'Ada lost 1 point, and now has 99.'],
  ['PointsChanged', change('void', -30, 100), 'Ada gave back 30 points from a voided game, and now has 100.'],
  ['PointsChanged', change('correction', 5, 105, { noteDigest: 'note' }), 'Ada gained 5 points by a correction, and now has 105. Note: "Quiz bonus"'],
  ['SnapshotTaken', { label: 'week-3', players: 25, openGames: 1 }, 'The snapshot "week-3" was taken, of a board with 25 players and 1 open game.'],
  ['LeagueTitled', { titleDigest: 'note' }, 'The league was given the title "Quiz bonus".'],
  ['PlayerGrouped', { playerId: ada }, 'Ada was taken out of their group.'],
  ['ExternalIdChanged', { playerId: ada }, 'The external id of Ada was changed.'],
  ['InvitationIssued', { invitationId: keyId, maxUses: 30 }, 'An invitation (12345678) was issued, for 30 players.'],
  ['WebhookAdded', { webhookId: keyId, externalIds: true }, 'A webhook (12345678) was added, which is sent external ids.'],
  ['WebhookRetried', { webhookId: keyId, after: 0 }, 'A webhook (12345678) was told to go on after event 0.'],
  ['WebhookRemoved', { webhookId: keyId }, 'A webhook (12345678) was removed.'],
  ['InvitationRevoked', { invitationId: keyId }, 'An invitation (12345678) was revoked.'],
  ['PointsChanged', change('award', 5, 105), 'Ada was awarded 5 points, and now has 105.'],
  ['ResultEntered', { kind: 'chess', reporterId: bo, sides: [{ playerIds: [ada, cy], place: 2 }, { playerIds: [bo], place: 1, scoreDigest: 'note' }] }, 'A game of Chess was reported by Bo: 1. Bo (Quiz bonus); 2. Ada and Cy.'],
  ['ResultConfirmed', { playerId: ada }, 'Ada confirmed a reported result.'],
  ['SeasonScheduled', { label: 'week', endsAt: '2027-01-08T15:00:00.000Z', then: 'reset', repeat: 'weekly' }, 'The season "week-1" was set to end at 2027-01-08T15:00:00.000Z, and weekly after that. Then everybody starts again.'],
  ['ScheduleCreated', { label: 'week', firstAt: '2027-01-08T15:00:00.000Z', repeat: 'weekly' }, 'The schedule "week" was set to take a snapshot at 2027-01-08T15:00:00.000Z, and weekly after that.'],
  ['ScheduleAdvanced', { label: 'week', scheduledFor: '2027-01-08T15:00:00.000Z', nextAt: '2027-01-15T15:00:00.000Z' }, 'The schedule "week" kept the board of 2027-01-08T15:00:00.000Z, and comes next at 2027-01-15T15:00:00.000Z.'],
  ['ScheduleEnded', { label: 'week' }, 'The schedule "week" was ended.'],
  ['SeasonCalledOff', { label: 'week-2' }, 'The end of the season "week-2" was called off.'],
  ['PlayerReset', change('reset', -5, 100), 'Ada starts the new season with 100 points.'],
  ['BoardCreated', { board: 'lap', order: 'low', keep: 'best', period: 'weekly', decimals: 3, min: 20_500 }, 'The score board "lap" was created: it ranks each player\'s best run, lowest first, is weekly and takes no less than 20.5.'],
  ['BoardChanged', { board: 'coins', order: 'high', keep: 'sum', closed: true }, 'The score board "coins" was changed: it ranks each player\'s sum of runs, highest first and is closed.'],
  ['ScoreRecorded', { playerId: ada, scores: [{ board: 'lap', value: 61_532, decimals: 3 }, { board: 'coins', value: 40 }] }, 'Ada scored 61.532 on "lap" and 40 on "coins".'],
  ['ScoreVoided', { playerId: ada, scores: [{ board: 'coins', value: 40 }], noteDigest: 'note' }, 'The run in which Ada scored 40 on "coins" was voided. Note: "Quiz bonus"'],
  ['PeriodEnded', { board: 'lap', period: '2026-W53' }, 'The period 2026-W53 of the score board "lap" ended.'],
  ['SeasonEnded', { label: 'spring', then: 'close' }, 'The season "spring" ended, and the league closes.'],
  ['TournamentCreated', { label: 'cup', kind: 'word-zap', format: 'swiss', playerIds: [ada] }, 'The swiss tournament "cup" was created, of Word Zap, with 1 entrant.'],
  ['TournamentEntered', { label: 'cup', playerId: bo }, 'Bo entered the tournament "cup".'],
  ['TournamentLeft', { label: 'cup', playerId: bo }, 'Bo withdrew from the tournament "cup".'],
  ['TournamentStarted', { label: 'cup', playerIds: [ada, bo], rounds: 1 }, 'The tournament "cup" started, with 2 players and 1 round.'],
  ['RoundOpened', { label: 'cup', round: 1, pairings: [[ada, bo]] }, 'Round 1 of the tournament "cup" was opened, with 1 pairing.'],
  ['PairingForfeited', { pairing: 'cup/2/1', playerIds: [bo] }, 'Bo had withdrawn, and forfeited round 2 of "cup".'],
  ['TournamentFinished', { label: 'cup', standings: [{ playerId: ada, rank: 1 }, { playerId: bo, rank: 2 }] }, 'The tournament "cup" was won by Ada.'],
  ['TournamentFinished', { label: 'cup', standings: [{ playerId: ada, rank: 1 }], reason: 'too-few' }, 'The tournament "cup" was won by Ada. It ended without its last round, because fewer than two players were left.'],
  ['TournamentChanged', { label: 'cup', title: 'Club night', rounds: 5 }, 'The tournament "cup" was changed: its title is "Club night" and it is to have 5 rounds.'],
  ['AbsenceNoted', { label: 'cup', playerId: bo, round: 2, halves: 1 }, 'Bo was marked absent from round 2 of the tournament "cup", for half a point.'],
  ['AbsenceTakenBack', { label: 'cup', playerId: bo, round: 2 }, 'The absence of Bo from round 2 of the tournament "cup" was taken back.'],
  ['RoundRedrawn', { label: 'cup', round: 2, pairings: [[ada, bo]], byHand: true }, 'Round 2 of the tournament "cup" was set by hand, with 1 pairing.'],
  ['PairingReopened', { pairing: 'cup/1/2', unmade: ['cup/2/1'] }, 'The pairing on board 2 in round 1 of "cup" waits for a result again, and what it had led to was unmade.'],
  ['TableLeft', { pairing: 'cup/2/1', playerIds: [ada] }, 'Ada had withdrawn, and their table in round 2 of "cup" plays on without them.'],
  ['PairingRemade', { pairing: 'cup/2/1', playerIds: [ada, bo] }, 'The pairing on board 1 in round 2 of "cup" was made again, with Ada and Bo.'],
  ['TournamentCancelled', { label: 'cup', reason: 'too-few' }, 'The tournament "cup" was cancelled, with fewer than two entrants.'],
];

describe('an event', () => {
  it.each(EVENTS)('%s reads as a sentence (%#)', (type, data, sentence) => {
    expect(say(type, data)).toBe(sentence);
  });

  it('has an example above, whatever its type', () => {
    expect(new Set(EVENTS.map(([type]) => type))).toEqual(new Set(EVENT_TYPES));
  });

  it('uses the name of the time, else the latest, else the erased name', () => {
    const added = (playerId, nameDigest) => say('PlayerAdded', { playerId, nameDigest, points: 100 });
    expect(added(ada, 'firstName')).toMatch(/^Ada King joined/);
    expect(added(ada, 'gone')).toMatch(/^Ada joined/);
    expect(added(keyId, 'gone')).toMatch(/^Erased player 12345678 joined/);
  });

  it('says whose name a rename replaced', () => {
    const rename = { type: 'PlayerRenamed', position: 7, data: { playerId: ada, nameDigest: 'firstName' } };
    expect(eventSentence(rename as never, { ...page, formerNames: { 7: 'Ada Byron' } })).toBe(
      'Ada Byron was renamed to Ada King.',
    );
  });

  it("takes a loaded game's title and words from the page, on one line", () => {
    const loaded = { ...page, titles: { nim: 'Nim!' }, phrases: { 7: 'took\n2 stones' } };
    const at7 = (type, data) => eventSentence({ type, position: 7, data } as never, loaded);
    expect(at7('MoveMade', { playerId: ada, move: { take: 2 } })).toBe('Ada took 2 stones.');
    expect(at7('GameOpened', { kind: 'nim', seats: 1 })).toBe('A game of Nim! was opened.');
  });

  it('keeps a note on one line, and leaves out one that was erased', () => {
    expect(say('GameVoided', { noteDigest: 'lines' })).toMatch(/ Note: "First line second third \[2J"$/);
    expect(say('GameVoided', { noteDigest: 'gone' })).toBe('A game was voided, so it no longer counts.');
  });
});

// prettier-ignore
it.each([
  [{ reason: 'opening', delta: 100, points: 100 }, 'Started with 100 points.'],
  [{ reason: 'game', kind: 'code-break', delta: 30, points: 130 }, 'Won 30 points in a game of Code Break, making 130.'],
  [{ reason: 'game', delta: -1, points: 99 }, 'Lost 1 point in a game, leaving 99.'],
  [{ reason: 'game', kind: 'word-zap', delta: 0, points: 99 }, 'Tied a game of Word Zap, staying at 99 points.'],
  [{ reason: 'game', delta: -5, points: 95, endedBy: 'resigned', forfeitedBy: 'resigned' }, 'Lost 5 points in a game by resigning, leaving 95.'],
  [{ reason: 'game', delta: -5, points: 95, endedBy: 'moves', forfeitedBy: 'timeout' }, 'Lost 5 points in a game by running out of time, leaving 95.'],
  [{ reason: 'game', delta: 5, points: 105, endedBy: 'timeout' }, 'Won 5 points in a game when another player ran out of time, making 105.'],
  [{ reason: 'void', kind: 'code-break', delta: 30, points: 100, note: 'Power\ncut' }, 'Got back 30 points from a voided game of Code Break, making 100. Note: "Power cut"'],
  [{ reason: 'void', delta: 0, points: 100 }, 'Had a game voided, staying at 100 points.'],
  [{ reason: 'correction', delta: -5, points: 95, note: 'Typo' }, 'Lost 5 points by a correction, leaving 95. Note: "Typo"'],
])('a statement line reads as a sentence (%#)', (line, sentence) => {
  expect(statementSentence(line as never)).toBe(sentence);
});
