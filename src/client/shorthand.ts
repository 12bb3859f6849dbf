/** A method takes a request's whole body, or just the value of its main field. */
export function bodyOf<Body extends object>(field: keyof Body, given: Body | string): Body {
  return typeof given === 'object' ? given : ({ [field]: given } as Body);
}
