/** Makes a `Game` of a rules file. */
import { createHash } from 'node:crypto';
import { InputError } from '../base/errors.js';
import type { Values } from '../base/options.js';
import { SeatChoiceView } from '../engine/choice-view.js';
import { CYCLE_EXPLAINED } from '../engine/cycle.js';
import { RulesEngine } from '../engine/engine.js';
import { EngineKernel } from '../engine/engine-kernel.js';
import type { Deal, Ending, Game, Learning } from '../engine/game.js';
import { Model, type Theory } from '../engine/model.js';
import { CAPPED, CLOSED_CLASS, CYCLE, type SearchSchedule } from '../engine/prover.js';
import { SteppedRulesGame } from '../engine/stepped-game.js';
import { createChoiceEncoder } from '../players/encoder.js';
import { RANKS_ONLY } from '../rules/cards.js';
import type { Rules } from '../rules/definition.js';
import {
  checkPackSuffices,
  checkShares,
  createPack,
  listKinds,
  settleAutoOptions,
  usualShares,
} from '../rules/pack.js';
import { parseRules } from '../rules/parse.js';
import { narrateTableEvent, type TableEvent } from '../rules/state/events.js';
import { State } from '../rules/state/state.js';
import { EXPLODING_ADAPTER } from './exploding-snap/adapter.js';
import type { FamilyAdapter } from './family.js';
import { formatAnyDeal, parseAnyDeal } from './notation.js';
import { SNAP_ADAPTER } from './snap-family/adapter.js';
import { parseDeal as parseRankDeal } from './snap-family/notation.js';

/** What a built-in game adds to its rules file. */
export interface BuiltIn {
  readonly version: number;
  readonly title: string;
  readonly description: string;
  /** In the order that stored results and kernels count them in. */
  readonly endings: readonly Ending[];
  readonly explanations?: Readonly<Record<string, string>>;
  readonly schedule: SearchSchedule;
  readonly adapter?: Partial<FamilyAdapter>;
  createTheory?(options: Values): Theory;
}

const PLAIN_ADAPTER: FamilyAdapter = {
  strategies: null,
  createView: (context) => new SeatChoiceView(context),
  createTranslator: () => (event) => event,
  narrate: () => undefined,
};

const ADAPTERS: Record<NonNullable<Rules['family']>, FamilyAdapter> = {
  snap: SNAP_ADAPTER,
  'exploding-snap': EXPLODING_ADAPTER,
  choices: { ...PLAIN_ADAPTER, strategies: { family: 'choices', method: 'choose', default: 'random' } },
};

const CLASS_EXPLAINED =
  'Nobody has a say any more, except players who always act alike in the same position. Every outcome of every shuffle or lot from here on has been tried, and none ends the game.';

/** The endings that any game can have. */
export const COMMON_MEANINGS: Game['meanings'] = {
  [CAPPED]: 'stopped at --max-turns, with nothing proved',
  [CYCLE]: 'the same position keeps coming back',
  [CLOSED_CLASS]: 'no shuffle or lot can lead to an end',
};

function listEndings({ endings }: Rules): Ending[] {
  return [
    ...Object.entries(endings).map(([reason, outcome]) => ({ outcome, reason })),
    { outcome: 'capped', reason: CAPPED },
    { outcome: 'endless', reason: CYCLE },
    { outcome: 'endless', reason: CLOSED_CLASS },
  ];
}

function describePack(rules: Rules, options: Values, players: number): string {
  const pack = createPack(rules, options, players);
  const { oneAtATime, rest } = rules.deal;
  const [share] = usualShares(rules, options, players, pack.length);
  const piles = rest === undefined ? `piles${oneAtATime ? ' dealt singly' : ''}` : `hands of ${share}`;
  const ranks = Math.max(...pack);
  const isRanked = rules.cards === RANKS_ONLY && pack.length % ranks === 0;
  if (isRanked && pack.every((rank, i) => rank === (i % ranks) + 1)) {
    return `${ranks} ranks x ${pack.length / ranks}, ${players} ${piles}`;
  }
  const hash = createHash('sha256')
    .update(formatAnyDeal([pack], rules))
    .digest('hex');
  return `${pack.length} cards (pack ${hash.slice(0, 8)}), ${players} ${piles}`;
}

function parseDeal(rules: Rules, text: string, given: Values): Deal {
  const seats = text.split('/').length - Number(rules.deal.rest !== undefined);
  const players = Math.min(Math.max(seats, rules.players.min), rules.players.max);
  const kinds = listKinds(rules, createPack(rules, settleAutoOptions(rules, given, players), players));
  if (rules.cards !== RANKS_ONLY) return parseAnyDeal(text, rules, kinds);
  return rules.deal.rest ? parseAnyDeal(text, rules, kinds.slice(1)) : parseRankDeal(text, { ranks: kinds.length - 1 });
}

function createLearning(rules: Rules, createEngine: Game['createEngine']): Learning {
  return {
    observations: [1],
    prepareEncoders({ players, rules: options }) {
      const { actions, kinds } = new State(rules, options, players);
      const { each, shared = {} } = rules;
      return () => createChoiceEncoder({ players, actions, cardKinds: kinds.length, each, shared });
    },
    createSteppedGame: (setup, seating) => new SteppedRulesGame(createEngine(setup, seating), seating),
  };
}

/** `exported` is a rules file's default export, and `owner` names the file in errors. */
export function createGame(name: string, exported: unknown, builtIn?: BuiltIn, owner: string = name): Game {
  const rules = parseRules(exported, owner);
  const adapter = { ...(rules.family ? ADAPTERS[rules.family] : PLAIN_ADAPTER), ...builtIn?.adapter };
  const unfit = adapter.whyUnfit?.(rules);
  if (unfit) throw new InputError(`${owner}: ${unfit}`);
  const isVariant = builtIn === undefined;
  const endings = builtIn?.endings ?? listEndings(rules);
  const createTheory = (options: Values): Theory => builtIn?.createTheory?.(options) ?? {};
  const { createView, createTranslator, orderMoves } = adapter;
  const plan = {
    rules,
    isVariant,
    endings,
    schedule: builtIn?.schedule ?? null,
    createView,
    createTranslator,
    orderMoves,
  };
  const createEngine: Game['createEngine'] = (setup, seating) =>
    new RulesEngine({ ...plan, proofs: createTheory(setup.rules).proofs ?? [] }, setup, seating);
  return {
    name,
    version: builtIn?.version,
    title: builtIn?.title ?? name,
    description: builtIn?.description ?? 'A game from a rules file.',
    isVariant,
    ruleOptions: rules.options ?? {},
    players: rules.players,
    strategies: adapter.strategies,
    endings,
    meanings: { ...COMMON_MEANINGS, ...adapter.meanings },
    ...(rules.counts !== undefined && { counter: rules.counts }),
    ...(rules.family === 'snap' && { turnMs: (options: Values) => Number(options.turnMs) }),
    resolveRules(given, players, deal) {
      const options = settleAutoOptions(rules, given, players);
      if (deal === null) checkPackSuffices(rules, options, players);
      else createPack(rules, options, players);
      return options;
    },
    checkShares: (shares, players, options) =>
      checkShares(rules, shares, players, createPack(rules, options, players).length),
    packOf: (options, players) => describePack(rules, options, players),
    parseDeal: (text, options) => parseDeal(rules, text, options),
    formatDeal: (deal) => formatAnyDeal(deal, rules),
    seatsIn: (deal) => deal.length - Number(rules.deal.rest !== undefined),
    createEngine,
    createRulesKernel: (setup, seating) => new EngineKernel(createEngine(setup, seating), seating),
    learning: adapter.strategies?.method === 'choose' ? createLearning(rules, createEngine) : null,
    createModel: (players, options) => new Model(rules, options, players, createTheory(options)),
    narrate: (event) => adapter.narrate(event, rules) ?? narrateTableEvent(event as TableEvent, rules.cards.kinds),
    explain: (reason) => builtIn?.explanations?.[reason] ?? (reason === CYCLE ? CYCLE_EXPLAINED : CLASS_EXPLAINED),
  };
}
