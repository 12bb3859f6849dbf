import { Subcommand } from '../subcommand.js';

export const command = new Subcommand('tables');
