/** Makes a `Game` of a rules file. */

import { createHash } from 'node:crypto';
import { InputError } from '../base/errors.js';
import type { Values } from '../base/options.js';
import { Engine } from '../engine/engine.js';
import type { Ending, Game, Learning } from '../engine/game.js';
import { CAPPED, CLOSED_CLASS, CYCLE, EXPLANATIONS, NO_TRANSFER, type SearchSchedule } from '../engine/prover.js';
import type { Theory } from '../engine/theory.js';
import { SeatView } from '../engine/view.js';
import { createChoiceEncoder } from '../players/encoder.js';
import { type CardFace, RANKS_ONLY } from '../rules/cards.js';
import type { Definition, FamilyName } from '../rules/definition.js';
import { findChoosingFamily, hasRaces } from '../rules/definition.js';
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
import { formatDeal, parseDeal } from './notation.js';
import { DEFAULT_REFLEXES, SNAP_ADAPTER } from './snap-family/adapter.js';
import { createSnapEncoder } from './snap-family/encoder.js';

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
  createView: (context) => new SeatView(context),
  createTranslator: () => (event) => event,
  narrate: () => undefined,
};

const ADAPTERS: Record<FamilyName, FamilyAdapter> = {
  snap: SNAP_ADAPTER,
  'exploding-snap': EXPLODING_ADAPTER,
  choices: { ...PLAIN_ADAPTER, strategies: { family: 'choices', method: 'choose', default: 'random' } },
};

/** A game with both races and choices is played by choosers, who each have reflexes too. */
function findAdapter(definition: Definition): FamilyAdapter {
  const family = findChoosingFamily(definition);
  if (!hasRaces(definition)) return family === undefined ? PLAIN_ADAPTER : ADAPTERS[family];
  if (family === undefined) return SNAP_ADAPTER;
  const { strategies } = ADAPTERS[family];
  const adapter = family === 'choices' ? SNAP_ADAPTER : ADAPTERS[family];
  return {
    ...adapter,
    strategies: strategies && { ...strategies, reflexes: DEFAULT_REFLEXES },
    narrate: (event) => adapter.narrate(event, definition) ?? SNAP_ADAPTER.narrate(event, definition),
  };
}

/** The endings that any game can have. */
export const COMMON_MEANINGS: Game['meanings'] = {
  [CAPPED]: 'stopped at --max-turns, with nothing proved',
  [CYCLE]: 'the same position keeps coming back',
  [CLOSED_CLASS]: 'no shuffle or lot can lead to an end',
  [NO_TRANSFER]: 'no card can change hands any more',
};

function listEndings({ endings }: Definition): Ending[] {
  return [
    ...Object.entries(endings).map(([reason, outcome]) => ({ outcome, reason })),
    { outcome: 'capped', reason: CAPPED },
    { outcome: 'endless', reason: CYCLE },
    { outcome: 'endless', reason: CLOSED_CLASS },
    { outcome: 'endless', reason: NO_TRANSFER },
  ];
}

function describePack(definition: Definition, options: Values, players: number): string {
  const pack = createPack(definition, options, players);
  const { oneAtATime, rest } = definition.deal;
  const [share] = usualShares(definition, options, players, pack.length);
  const piles = rest === undefined ? `piles${oneAtATime ? ' dealt singly' : ''}` : `hands of ${share}`;
  const ranks = Math.max(...pack);
  const isRanked = definition.cards === RANKS_ONLY && pack.length % ranks === 0;
  if (isRanked && pack.every((rank, i) => rank === (i % ranks) + 1)) {
    return `${ranks} ranks x ${pack.length / ranks}, ${players} ${piles}`;
  }
  const hash = createHash('sha256')
    .update(formatDeal([pack], definition))
    .digest('hex');
  return `${pack.length} cards (pack ${hash.slice(0, 8)}), ${players} ${piles}`;
}

/** The kinds of card that a deal may hold, which can depend on the options and on how many it is for. */
function listKindsFor(text: string, definition: Definition, given: Values): readonly CardFace[] {
  const { min, max } = definition.players;
  const players = Math.min(Math.max(countSeats(text.split('/'), definition), min), max);
  return listKinds(definition, createPack(definition, settleAutoOptions(definition, given, players), players));
}

function countSeats(piles: readonly unknown[], { deal }: Definition): number {
  return piles.length - Number(deal.rest !== undefined);
}

function createLearning(definition: Definition, createEngine: Game['createEngine']): Learning {
  return {
    observations: findChoosingFamily(definition) ? [1, 2] : [1],
    prepareEncoders({ players, rules: options }, version) {
      const { actions, kinds, pack } = new State(definition, options, players);
      const { each, shared = {} } = definition;
      if (!findChoosingFamily(definition)) return () => createSnapEncoder(players, pack.length);
      return () => createChoiceEncoder({ players, actions, cardKinds: kinds.length, each, shared }, version);
    },
    createSteppedGame: createEngine,
  };
}

/** `exported` is a rules file's default export, and `owner` names the file in errors. */
export function createGame(name: string, exported: unknown, builtIn?: BuiltIn, owner: string = name): Game {
  const definition = parseRules(exported, owner);
  const adapter = { ...findAdapter(definition), ...builtIn?.adapter };
  const unfit = adapter.whyUnfit?.(definition);
  if (unfit) throw new InputError(`${owner}: ${unfit}`);
  const { notation } = adapter;
  const isVariant = builtIn === undefined;
  const endings = builtIn?.endings ?? listEndings(definition);
  const createTheory = (options: Values): Theory => builtIn?.createTheory?.(options) ?? { proofs: [] };
  const createState: Game['createState'] = (players, options) => new State(definition, options, players);
  const plan = {
    isVariant,
    endings,
    schedule: builtIn?.schedule ?? null,
    orderMoves: adapter.orderMoves ?? null,
    createView: adapter.createView,
    createTranslator: adapter.createTranslator,
  };
  const createEngine: Game['createEngine'] = ({ players, rules, maxTurns }, seating) =>
    new Engine(createState(players, rules), { ...plan, ...createTheory(rules), maxTurns: maxTurns | 0 }, seating);
  return {
    name,
    version: builtIn?.version,
    title: builtIn?.title ?? name,
    description: builtIn?.description ?? 'A game from a rules file.',
    isVariant,
    ruleOptions: definition.options ?? {},
    players: definition.players,
    strategies: adapter.strategies,
    endings,
    meanings: { ...COMMON_MEANINGS, ...adapter.meanings },
    ...(definition.counts !== undefined && { counter: definition.counts }),
    ...(definition.options?.turnMs?.type.match(/^(number|integer)$/) && {
      turnMs: (options: Values) => Number(options.turnMs),
    }),
    resolveRules(given, players, deal) {
      const options = settleAutoOptions(definition, given, players);
      if (deal === null) checkPackSuffices(definition, options, players);
      else createPack(definition, options, players);
      return options;
    },
    checkShares: (shares, players, options) =>
      checkShares(definition, shares, players, createPack(definition, options, players).length),
    packOf: (options, players) => describePack(definition, options, players),
    parseDeal: (text, options) => parseDeal(text, definition, listKindsFor(text, definition, options), notation),
    formatDeal: (deal) => formatDeal(deal, definition),
    seatsIn: (deal) => countSeats(deal, definition),
    createEngine,
    learning: adapter.strategies !== null ? createLearning(definition, createEngine) : null,
    createState,
    createTheory,
    narrate: (event) => adapter.narrate(event, definition) ?? narrateTableEvent(event as TableEvent, definition),
    explain: (reason) => builtIn?.explanations?.[reason] ?? EXPLANATIONS[reason],
  };
}
