/**
 * The different orders of a pack, which are all equally likely. With `upToRenaming`, orders that differ only by the
 * names of the ranks are one; every rank must then have as many cards.
 */

function countCopies<Card>(pack: readonly Card[]): Map<Card, number> {
  const copies = new Map<Card, number>();
  for (const card of pack) copies.set(card, (copies.get(card) ?? 0) + 1);
  return copies;
}

/** The multinomial coefficient, over ranks! if they may be renamed; Infinity past what a double holds. */
export function countOrders<Card>(pack: readonly Card[], upToRenaming = false): number {
  let orders = 1;
  let free = pack.length;
  // Each rank's cards take any of the free places. Up to renaming, its first card takes the first of them.
  const fixed = Number(upToRenaming);
  for (const copies of countCopies(pack).values()) {
    for (let placed = fixed; placed < copies; placed++) orders = (orders * (free - placed)) / (placed + 1 - fixed);
    free -= copies;
  }
  return Math.round(orders);
}

/** Calls `visit` with each order. The array is reused. */
export function forEachOrder<Card>(
  pack: readonly Card[],
  upToRenaming: boolean | undefined,
  visit: (order: readonly Card[]) => void,
): void {
  const copies = countCopies(pack);
  const [ranks, left] = [[...copies.keys()], [...copies.values()]];
  const order: Card[] = [];
  const extend = (ranksSeen: number): void => {
    if (order.length === pack.length) visit(order);
    for (let rank = 0; rank <= ranksSeen && rank < ranks.length; rank++) {
      if (left[rank] === 0) continue;
      left[rank]--;
      order.push(ranks[rank]);
      extend(Math.max(ranksSeen, rank + 1));
      order.pop();
      left[rank]++;
    }
  };
  extend(upToRenaming ? 0 : ranks.length);
}
