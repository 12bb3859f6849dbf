import { verifyArchive } from '../../src/verifier/verify-archive.js';
import { archiveOf, fileWith, historyOf, rehash } from './forgery.js';

/** What `verify` finds in a league's history once it has been changed, and its chain hashed anew. */
export async function problemsAfter(league, forge: (events) => void) {
  const history = await historyOf(league);
  forge(history.events);
  rehash(history);
  return (await verifyArchive(fileWith(archiveOf(history)))).report.problems.map(({ message }) => message);
}

/** The audit finds nothing, also in views that were built anew. */
export async function problemsOfAudits(league) {
  const before = await league.audit();
  await league.rebuild();
  return [...before.problems, ...(await league.audit()).problems];
}
