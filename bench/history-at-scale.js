import { history } from './history.js';

export const historyAtScale = (run) => history(run, 1_000_000);
