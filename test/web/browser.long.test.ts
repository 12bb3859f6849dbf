// One test file, so that one service serves them all: starting it takes longer than most of the tests.
import './browser/access.js';
import './browser/board.js';
import './browser/play.js';
import './browser/own-games.js';
import './browser/organise.js';
import './browser/audit.js';
import './browser/poor-network.js';
import './browser/stakes.js';
import './browser/evidence.js';
import './browser/organising.js';
import './browser/finding.js';
import './browser/rosters.js';
import './browser/contests.js';
import './browser/evening.js';
import './browser/scores.js';
import './browser/hall.js';
