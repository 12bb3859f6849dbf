import type { Flaw, VerifierKey } from './checkpoint.js';
import type { AuditProblem } from './findings.js';

/** A key that came from the file under dispute could be anybody's. */
export function signerText(key: VerifierKey, isTrusted: boolean): string {
  return isTrusted
    ? 'the operator'
    : `the holder of the key ${key.fingerprint}, which came from the file itself`;
}

/** A flaw as a problem, which says whom it points at. */
export function problemOfFlaw(subject: string, { code, why }: Flaw, signer = 'the operator'): AuditProblem {
  const blame = {
    'bad-signature': 'This points at whoever brought it.',
    'other-key': 'This points at nobody.',
    'incomplete-proof': 'An event may have been left out. This points at nobody: the archive decides.',
    forked: `This points at ${signer}.`,
    'rolled-back': `Either this history is an old copy, or it points at ${signer}.`,
  }[code];
  return { code, message: `${subject} ${why}. ${blame}` };
}
