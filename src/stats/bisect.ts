/**
 * The edge of the stretch in which `holds` is true, found by halving. `inside` must be in that stretch; if `outside`
 * is too, the answer is `outside`.
 */
export function bisect(holds: (x: number) => boolean, inside: number, outside: number): number {
  let near = inside;
  let far = outside;
  for (let step = 0; step < 60; step++) {
    const middle = (near + far) / 2;
    if (holds(middle)) near = middle;
    else far = middle;
  }
  return far;
}
