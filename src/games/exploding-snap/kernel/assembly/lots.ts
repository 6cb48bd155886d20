/** The random numbers of a playout, which all follow from its luck. */
import { rekey, Stream, setKey } from '../../../../kernel/assembly/random';
import { TableMemory } from './table';

/** The table's streams for the cards drawn, and for the present turn's choice. */
export const DRAWS = 0;
const LOTS = 1;

/** Every call into the kernel for a playout starts with this, since games set their own key. */
// @inline
export function useLuckKey(): void {
  setKey(0x452821e6, 0x38d01377, 0x34e90c6c, 0x3f84d5b5);
}

/** Keyed by the turn, so that two playouts of one deal make the same choices wherever they can. */
// @inline
export function lotsOfTurn(table: TableMemory, turn: i32): Stream {
  rekey(table.stream(LOTS), table.luck, 1 + (turn & 127));
  return table.stream(LOTS);
}
