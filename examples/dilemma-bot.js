// Plays the prisoner's dilemma of dilemma.js by one of four strategies, with PLAYLEDGER_URL and a player's PLAYLEDGER_KEY:
//   playledger match --games dilemma.js 'node dilemma-bot.js grudger' 'node dilemma-bot.js defector'
import { isRefusal, Playledger } from 'playledger/client';

// Each is given the other seat's choices so far.
const STRATEGIES = {
  'tit-for-tat': (theirs) => theirs.at(-1) ?? 'cooperate',
  grudger: (theirs) => (theirs.includes('defect') ? 'defect' : 'cooperate'),
  cooperator: () => 'cooperate',
  defector: () => 'defect',
};

const choose = STRATEGIES[process.argv[2] ?? 'tit-for-tat'];
if (!choose) throw new Error(`Name one of ${Object.keys(STRATEGIES).join(', ')}.`);

const client = new Playledger({ url: process.env.PLAYLEDGER_URL, key: process.env.PLAYLEDGER_KEY });
const league = client.league((await client.me()).league);

for (;;) {
  for (const { id, turn, view } of (await league.turns({ wait: 25 })).items) {
    const choice = choose(view.rounds.map((choices) => choices[1 - view.seat]));
    try {
      await league.makeMove(id, { choice }, { turn });
    } catch (error) {
      if (!isRefusal(error, 'game-over', 'stale-turn', 'not-your-turn', 'not-seated')) throw error;
    }
  }
}
