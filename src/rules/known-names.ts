/** A rules file is not type-checked, so a mistyped pile or option would be `undefined`, and play would go on. */
import { offerNames, similarName } from '../base/names.js';
import { quote } from '../base/text.js';
import { RulesError } from './errors.js';

/** What `await`, `JSON.stringify`, `console.log` and test libraries look for on any object. */
const LOOKED_FOR = /^(then|toJSON|href|asymmetricMatch|nodeType|tagName|hasAttribute|[^a-zA-Z].*)$/;

/**
 * Makes the objects of a class refuse to read a name that they lack, or to add one once they are sealed. The guard is
 * at the end of the prototype chain, so names that exist cost nothing. `owner` is such as "the table".
 */
export function refuseUnknownNames(
  type: { prototype: object },
  owner: string,
  listNames: (object: object) => string[],
): void {
  const guard = new Proxy(
    {},
    {
      get(plain, name, object) {
        if (name === Symbol.toPrimitive) {
          const what = `used ${owner} as a number or as text; go by one of its parts: ${listNames(object).join(', ')}`;
          throw new RulesError(what, undefined, true);
        }
        if (typeof name === 'symbol' || name in plain || LOOKED_FOR.test(name)) return Reflect.get(plain, name, object);
        const known = listNames(object);
        const advice = known.length === 0 ? 'declare it' : offerNames(similarName(name, known), known);
        throw new RulesError(`read ${quote(name)} from ${owner}, which is not there; ${advice}`, undefined, true);
      },
      set(plain, name, value, object) {
        if (Object.isExtensible(object)) return Reflect.set(plain, name, value, object);
        throw new RulesError(`keep state outside the kit, in ${quote(name)}; declare it in "each" or "shared"`);
      },
    },
  );
  Object.setPrototypeOf(type.prototype, guard);
}

/** What a pile has, and a list of cards or players is easily taken to have. */
const NAMES_THAT_LISTS_LACK = ['size', 'isEmpty', 'top'];

/** Does `work` while every array refuses those names. That is too intrusive for real games, so only trials do it. */
export function whileListsAreStrict<Result>(work: () => Result): Result {
  const names = NAMES_THAT_LISTS_LACK.filter((name) => !(name in Array.prototype));
  for (const name of names) {
    const get = (): never => {
      throw new RulesError(`read "${name}" from a list, which is no pile; use length, or an index`, undefined, true);
    };
    Object.defineProperty(Array.prototype, name, { get, configurable: true });
  }
  try {
    return work();
  } finally {
    for (const name of names) Reflect.deleteProperty(Array.prototype, name);
  }
}

class SealedOptions {}
refuseUnknownNames(SealedOptions, 'the options', Object.keys);

/** The options as a rules file gets them. */
export function sealOptions<Options extends object>(options: Options): Options {
  return Object.freeze(Object.assign(new SealedOptions(), options));
}
