#!/usr/bin/env node
import { reportFailure } from './failure.js';
import { buildProgram } from './program.js';
import { clearProgress, watchOutput } from './terminal.js';

watchOutput();
try {
  await (await buildProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
} finally {
  clearProgress();
}
