/** The simplex method, for linear programs about a mix. */

/** Entries smaller than this are left over from rounding. */
const NOISE = 1e-9;
/** Each limit is loosened by a different amount of about this size, so that no step has length 0 and none repeats. */
const SLACK = 1e-11;

/** Exchanges the variable of `row` for that of `column`. */
function pivot(tableau: readonly Float64Array[], row: Float64Array, column: number): void {
  const size = row[column];
  row[column] = 1;
  for (let j = 0; j < row.length; j++) row[j] /= size;
  for (const other of tableau) {
    const factor = other[column];
    if (other === row || factor === 0) continue;
    other[column] = 0;
    for (let j = 0; j < row.length; j++) other[j] -= factor * row[j];
  }
}

/**
 * The largest `gains` · x, over all weights x that are not negative, sum to at most 1, and give `limit` · x <= 0 for each
 * of `limits`. It is about 0 if no mix keeps to the limits.
 */
export function maximiseOverMixes(gains: readonly number[], limits: readonly (readonly number[])[]): number {
  const last = gains.length;
  const rows = [
    Float64Array.from([...gains.map(() => 1), 1]),
    ...limits.map((limit, i) => Float64Array.from([...limit, SLACK * (2 + Math.sin(i))])),
  ];
  const costs = Float64Array.from([...gains.map((gain) => -gain), 0]);
  for (;;) {
    const least = Math.min(...costs.subarray(0, last));
    if (least > -NOISE) return costs[last];
    const column = costs.indexOf(least);
    const room = (row: Float64Array): number => (row[column] > NOISE ? row[last] / row[column] : Infinity);
    const tightest = rows.reduce((best, row) => (room(row) < room(best) ? row : best));
    pivot([...rows, costs], tightest, column);
  }
}
