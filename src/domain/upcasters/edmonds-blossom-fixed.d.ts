declare module 'edmonds-blossom-fixed' {
  /** From edges `[from, to, weight]` to each vertex's mate, or −1. */
  export default function blossom(edges: number[][], mostPairs?: boolean): number[];
}
