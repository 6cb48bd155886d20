import type { Json } from '../engine/game.js';

/** Whether `other` is the same JSON value as `value`. Only `value` is trusted to be small and shallow. */
export function sameJson(value: Json, other: unknown): boolean {
  if (value === other) return true;
  if (typeof value !== 'object' || typeof other !== 'object' || value === null || other === null) return false;
  if (Array.isArray(value)) {
    return Array.isArray(other) && value.length === other.length && value.every((item, i) => sameJson(item, other[i]));
  }
  const [mine, theirs] = [value, other] as Record<string, Json>[];
  const keys = Object.keys(mine);
  return keys.every((key) => sameJson(mine[key], theirs[key])) && keys.length === Object.keys(theirs).length;
}
