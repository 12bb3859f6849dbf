// The least that any verifier must do: parse each line of an archive, and hash it.
import { hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

createInterface(createReadStream(process.argv[2])).on('line', (line) => {
  JSON.parse(line);
  hash('sha256', line);
});
