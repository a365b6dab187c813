// Numbers that stand for the game's objects in the store's keys.

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let count = 0;

/** @type {(object: object | undefined) => number | undefined} */
export function idOf(object) {
  if (object && !ids.has(object)) ids.set(object, count++);
  return object && ids.get(object);
}
