/** A policy file of version 1 records no layout, so only a study of several tables can see that it is given two. */

import { InputError } from '../base/errors.js';
import { quote } from '../base/text.js';
import { strategiesOf } from '../play/entrant.js';
import { getTableFacts } from '../play/match.js';
import type { Table } from '../play/table.js';
import type { FileRef } from '../plugins/file-refs.js';

function describeLayout(table: Table): string {
  const facts = getTableFacts(table);
  const encoder = facts.game.learning?.prepareEncoders(facts, 1)();
  return JSON.stringify([encoder?.layout, encoder?.actions]);
}

function listPolicies({ entrants }: Table): FileRef[] {
  return entrants
    .flatMap(strategiesOf)
    .flatMap(({ strategy, module, files }) => (module === null && strategy === 'policy' ? files.file : []));
}

/** Refuses tables at which the inputs or outputs of one policy for a rules file would stand for different things. */
export async function checkPolicyLayouts(tables: readonly Table[]): Promise<void> {
  /** By the hash of a policy: where it was first met, or null if it does not read a rules file's layout. */
  const known = new Map<string, { readonly game: string; readonly layout: string } | null>();
  for (const table of tables) {
    for (const { path, sha256 } of listPolicies(table)) {
      if (!known.has(sha256)) {
        const { input } = (await import('./policy-file.js')).readPolicyFile(path);
        known.set(sha256, input === 'choices' ? { game: table.game, layout: describeLayout(table) } : null);
      }
      const first = known.get(sha256);
      if (!first || first.layout === describeLayout(table)) continue;
      const where = first.game === table.game ? `two tables of ${table.game}` : `${first.game} and ${table.game}`;
      throw new InputError(
        `the policy ${quote(path)} cannot play ${where}, whose observations or actions differ; give both the same players, and the same cards, "each", "shared" and "moves" in the same order`,
      );
    }
  }
}
