/** Finds out whether a wrong call costs anything under a table's options, as it does not in Snap with `penalty=0`. */
import type { Values } from '../../base/options.js';
import { type Definition, type Parts, PILE_KINDS } from '../definition.js';

/**
 * False only if `wrongCall` returns having read nothing but the options, for then it does the same in any position,
 * and changes none. It may name a pile, so long as it does not look at it.
 */
export function wrongCallsCost(definition: Definition, options: Values): boolean {
  let wasTouched = false;
  const touch = (): never => {
    wasTouched = true;
    throw new Error('it reads the position');
  };
  const createStandIn = (parts: Parts, known: Record<string, unknown> = {}): object => {
    for (const [name, kind] of Object.entries(parts)) if (PILE_KINDS.includes(kind)) known[name] = createStandIn({});
    const get = (_: object, name: string): unknown => (Object.hasOwn(known, name) ? known[name] : touch());
    return new Proxy({}, { get, set: touch, has: touch, ownKeys: touch });
  };
  try {
    definition.wrongCall?.(createStandIn(definition.shared ?? {}, { options }), createStandIn(definition.each));
  } catch {
    return true;
  }
  return wasTouched;
}
