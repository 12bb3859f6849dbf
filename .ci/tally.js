// Prints the tests that failed and the closing line, from Jest's result files and the number of steps that failed.
import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';

const [stepsFailed, ...files] = process.argv.slice(2);
const runs = files.filter(existsSync).map((file) => JSON.parse(readFileSync(file, 'utf8')));
const sum = (count) => runs.reduce((total, run) => total + count(run), 0);

// A Jest run that failed tests is also a failed step, and is not counted twice.
const otherSteps = Number(stepsFailed) - sum((run) => Number(run.numFailedTests > 0));
const failed = sum((run) => run.numFailedTests) + otherSteps;
// A long output may be cut, so its end names what failed.
for (const { name, status, message, assertionResults } of runs.flatMap((run) => run.testResults)) {
  if (status !== 'failed') continue;
  const tests = assertionResults.filter((test) => test.status === 'failed');
  for (const { fullName = '', failureMessages = [message] } of tests.length > 0 ? tests : [{}])
    console.log(`FAILED: ${relative('.', name)} ${fullName}\n${failureMessages[0].slice(0, 1_000)}`);
}
console.log(`${sum((run) => run.numPassedTests)} passed, ${failed} failed`);
