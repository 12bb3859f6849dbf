// Recompiles the service and the page as they change, and restarts the service.
import { spawn } from 'node:child_process';

const WATCHERS = [
  ['node_modules/typescript/bin/tsc', '--watch', '--preserveWatchOutput'],
  ['node_modules/vite/bin/vite.js', 'build', 'web', '--watch', '--logLevel', 'warn'],
  ['--watch', '--watch-preserve-output', 'dist/src/cli/main.js', 'serve', ...process.argv.slice(2)],
];

const children = WATCHERS.map((args) => spawn(process.execPath, args, { stdio: 'inherit' }));
const stopAll = () => children.forEach((child) => child.kill());
for (const child of children) child.on('exit', stopAll);
process.on('SIGTERM', stopAll);
