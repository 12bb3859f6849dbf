// The perfect matching of least cost, by Edmonds' blossom method. A tree of alternating edges grows from one unmatched
// vertex until it reaches another. It uses only edges without slack, which is an edge's cost less the duals of its ends,
// and moves the duals when it has none. An odd circle is shrunk into one node, a blossom.
// It is written out because `edmonds-blossom-fixed` takes 2.5 seconds for a round of 512.

interface Vertex {
  index: number;
  costs: Float64Array;
  /** Its own dual, and those of the blossoms around it. */
  dual: number;
  /** The outermost node that holds it. */
  top: Node;
  /** The even vertex to which it has the least slack. That may since have been shrunk into the same blossom. */
  nearest?: Vertex;
  slack: number;
}

type Edge = [inside: Vertex, outside: Vertex];

/** A vertex, or a blossom. */
interface Node {
  vertices: Vertex[];
  /** A blossom's nodes, each with its edge to the next. */
  circle: { node: Node; edge: Edge }[];
  dual: number;
  /** 1 at an even depth of the tree, −1 at an odd one, and 0 outside it. */
  sign: number;
  match?: Edge;
  /** The edge towards the tree's root. */
  up?: Edge;
}

/**
 * Each vertex's mate, or nothing if not all can have one. `costs[a][b]`, for each `b` below `a`, is a whole number
 * from 0, or infinite for no edge.
 * A thread is started from this function's text, so it must use nothing outside itself.
 */
export function leastMatching(costs: readonly Float64Array[]): number[] | undefined {
  const vertices = costs.map((row, index): Vertex => {
    const top: Node = { vertices: [], circle: [], dual: 0, sign: 0, match: undefined, up: undefined };
    const vertex = { index, costs: row, dual: 0, top, nearest: undefined, slack: Infinity };
    top.vertices.push(vertex);
    return vertex;
  });
  const flipped = ([inside, outside]: Edge): Edge => [outside, inside];

  function offer(even: Vertex, to: Vertex): void {
    const cost = to.index < even.index ? even.costs[to.index] : to.costs[even.index];
    const slack = (cost ?? Infinity) - even.dual - to.dual;
    if (slack >= to.slack || even.top === to.top) return;
    to.slack = slack;
    to.nearest = even;
  }

  function offerToAll(evens: readonly Vertex[]): void {
    for (const even of evens) for (const vertex of vertices) offer(even, vertex);
  }

  function join(node: Node, sign: number, up: Edge | undefined): void {
    node.sign = sign;
    node.up = up;
    if (sign > 0) offerToAll(node.vertices);
  }

  function pathToRoot(from: Node): Node[] {
    const path = [from];
    for (let up = from.up; up; up = up[1].top.up) path.push(up[1].top);
    return path;
  }

  function shrink(closing: Edge): void {
    const [left, right] = [pathToRoot(closing[0].top), pathToRoot(closing[1].top)];
    let base: Node | undefined;
    while (left.length > 0 && left.at(-1) === right.at(-1)) [base] = [left.pop(), right.pop()];
    const circle = [
      ...left.reverse().flatMap(({ up }) => (up ? { node: up[1].top, edge: flipped(up) } : [])),
      { node: closing[0].top, edge: closing },
      ...right.flatMap((node) => (node.up ? { node, edge: node.up } : [])),
    ];
    const wereOdd = circle.flatMap(({ node }) => (node.sign < 0 ? node.vertices : []));
    const held = circle.flatMap(({ node }) => node.vertices);
    const blossom = { vertices: held, circle, dual: 0, sign: 1, match: base?.match, up: base?.up };
    for (const vertex of held) vertex.top = blossom;
    offerToAll(wereOdd);
  }

  /** Frees a blossom's nodes, and matches them. Gives its circle, from the node that is matched outside it. */
  function open({ circle, match }: Node): Node['circle'] {
    for (const { node } of circle) {
      node.sign = 0;
      for (const vertex of node.vertices) vertex.top = node;
    }
    const base = circle.findIndex(({ node }) => node === match?.[0].top);
    const turned = [...circle.slice(base), ...circle.slice(0, base)];
    for (const [place, { node, edge }] of turned.entries()) {
      if (place === 0) node.match = match;
      if (place % 2 === 1) [node.match, edge[1].top.match] = [edge, flipped(edge)];
    }
    return turned;
  }

  /** Opens an odd blossom. The way through it that has an even length stays in the tree. */
  function expand(blossom: Node, entry: Edge): void {
    const circle = open(blossom);
    const entered = circle.findIndex(({ node }) => node === entry[0].top);
    const way =
      entered % 2 === 0
        ? circle
            .slice(0, entered)
            .reverse()
            .map(({ edge }) => edge)
        : circle.slice(entered).map(({ edge }) => flipped(edge));
    for (const [step, up] of [entry, ...way].entries()) join(up[0].top, step % 2 === 0 ? -1 : 1, up);
  }

  function augment(edge: Edge): void {
    const [odd, even] = [edge[0].top, edge[1].top];
    const next = even.match?.[1].top.up;
    [odd.match, even.match] = [edge, flipped(edge)];
    if (next) augment(next);
  }

  /** How far the duals can move before something happens at a vertex. */
  function roomAt({ top, slack }: Vertex): number {
    if (top.sign < 0) return top.circle.length > 0 ? top.dual : Infinity;
    return top.sign > 0 ? slack / 2 : slack;
  }

  /** Where the duals have least room. Among equals, what ends the search comes first, and then what grows the tree. */
  function tightest(): Vertex | undefined {
    let [found, least, soonest] = [undefined as Vertex | undefined, Infinity, 0];
    for (const vertex of vertices) {
      const room = roomAt(vertex);
      const delay = vertex.top.sign === 0 ? Number(vertex.top.match !== undefined) : 2;
      if (room < least || (room === least && delay < soonest))
        [found, least, soonest] = [vertex, room, delay];
    }
    return found;
  }

  function moveDuals(by: number): void {
    for (const vertex of vertices) {
      const { top } = vertex;
      vertex.dual += top.sign * by;
      vertex.slack -= (top.sign + 1) * by;
      if (top.vertices[0] === vertex) top.dual += top.sign * by;
    }
  }

  /** Matches one more node, and says whether that could be done. */
  function search(root: Node): boolean {
    for (const vertex of vertices) [vertex.slack, vertex.top.sign] = [Infinity, 0];
    join(root, 1, undefined);
    for (let vertex = tightest(); vertex; vertex = tightest()) {
      const { top, nearest = vertex } = vertex;
      if (top.sign > 0 && nearest.top === top) {
        vertex.slack = Infinity;
        for (const other of vertices) if (other.top.sign > 0) offer(other, vertex);
        continue;
      }
      if (roomAt(vertex) > 0) moveDuals(roomAt(vertex));
      if (top.sign > 0) shrink([vertex, nearest]);
      else if (top.sign < 0 && top.up) expand(top, top.up);
      else if (top.match) {
        join(top, -1, [vertex, nearest]);
        join(top.match[1].top, 1, flipped(top.match));
      } else {
        augment([vertex, nearest]);
        return true;
      }
    }
    return false;
  }

  if (!vertices.every(({ top }) => top.match !== undefined || search(top))) return undefined;
  return vertices.map((vertex) => {
    while (vertex.top.circle.length > 0) open(vertex.top);
    return vertex.top.match?.[1].index ?? -1;
  });
}
