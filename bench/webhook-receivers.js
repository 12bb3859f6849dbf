// Takes every delivery, but never answers one to /hangs. A GET gives how many it has taken.
import { createServer } from 'node:http';

let taken = 0;
const server = createServer((request, response) => {
  if (request.method === 'GET') response.end(String(taken));
  else if (request.url !== '/hangs')
    request.resume().on('end', () => (taken++, response.writeHead(204).end()));
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
