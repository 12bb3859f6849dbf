/** A node of the tree, in base64. */
export type Hash = string;

/** The one spelling of 32 bytes. Were another let in, a hash could be made to differ from itself. */
export const HASH_PATTERN = /^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/;

/** What proofs are made with: Node's own, or `@noble` where there is no Node. */
export interface Primitives {
  sha256(bytes: Uint8Array): Uint8Array;
  verifyEd25519(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean;
  /** SHA-256 of a 0 and an event's hash, which is in hex. */
  leaf(eventHash: string): Hash;
  /** SHA-256 of a 1 and both children. */
  parent(left: Hash, right: Hash): Hash;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Decodes base64, but only a text that is the one spelling of its bytes. */
export function fromBase64(text: string): Uint8Array | undefined {
  try {
    const bytes = atob(text);
    return btoa(bytes) === text ? Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)) : undefined;
  } catch {
    return undefined;
  }
}
