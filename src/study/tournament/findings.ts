/** What a tournament's pairs say against its ranking. It is worked out from the rows of pairs.csv alone. */

/** The chance, for the whole table, of any false claim of a difference; and also that of a false claim of misfit. */
export const TABLE_ERROR_RATE = 0.05;

export interface PairFacts {
  readonly label: string;
  readonly opponent: string;
  readonly score_share: number | null;
  readonly expected_share: number | null;
  readonly fit_p_value: number | null;
  readonly beats: boolean;
}

/** A shortest chain of pairs in which each player beats the next, and the last beats the first. Empty if there is none. */
export function findCircle<Pair extends PairFacts>(pairs: readonly Pair[]): Pair[] {
  const wins = new Map(pairs.map(({ label }): [string, Pair[]] => [label, []]));
  for (const pair of pairs) if (pair.beats) wins.get(pair.label)?.push(pair);
  let shortest: Pair[] = [];
  for (const start of wins.keys()) {
    // A breadth-first search: a Map's iterator also visits the entries that are added meanwhile.
    const paths = new Map<string, Pair[]>([[start, []]]);
    for (const [player, path] of paths) {
      if (shortest.length > 0 && path.length + 1 >= shortest.length) break;
      for (const pair of wins.get(player) ?? []) {
        if (pair.opponent === start) shortest = [...path, pair];
        else if (!paths.has(pair.opponent)) paths.set(pair.opponent, [...path, pair]);
      }
    }
  }
  return shortest;
}

/** Among the pairs that the ratings are shown not to fit, the one whose share is furthest above their prediction. */
export function findWorstFit<Pair extends PairFacts>(pairs: readonly Pair[]): Pair | undefined {
  const excess = (pair: Pair): number => Number(pair.score_share) - Number(pair.expected_share);
  return pairs
    .filter(({ fit_p_value }) => (fit_p_value ?? 1) < TABLE_ERROR_RATE)
    .sort((a, b) => excess(b) - excess(a))[0];
}
