// Chance that is the same on each visit.

/** @type {(seed: number) => () => number} A linear congruential sequence, from 0 up to 1. */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
