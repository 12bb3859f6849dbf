const ROWS_PER_CHUNK = 500;

export function* chunksOf<Item>(items: Iterable<Item>, size = ROWS_PER_CHUNK): Generator<Item[]> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** The members of a JSON list, a line each. */
export function* jsonLines<Item>(items: Iterable<Item>, bodyOf: (item: Item) => object): Generator<string> {
  let separator = '\n';
  for (const chunk of chunksOf(items)) {
    yield separator + chunk.map((item) => JSON.stringify(bodyOf(item))).join(',\n');
    separator = ',\n';
  }
}
