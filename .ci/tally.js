// Prints the closing line from Jest's result files and the number of steps that failed.
import { existsSync, readFileSync } from 'node:fs';

const [stepsFailed, ...files] = process.argv.slice(2);
const runs = files.filter(existsSync).map((file) => JSON.parse(readFileSync(file, 'utf8')));
const sum = (count) => runs.reduce((total, run) => total + count(run), 0);

// A Jest run that failed tests is also a failed step, and is not counted twice.
const otherSteps = Number(stepsFailed) - sum((run) => Number(run.numFailedTests > 0));
const failed = sum((run) => run.numFailedTests) + otherSteps;
console.log(`${sum((run) => run.numPassedTests)} passed, ${failed} failed`);
