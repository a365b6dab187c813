// Checks parsed JSON before it is used, so that a damaged file gives one error and stops no frame.

/**
 * A test of one value, `[item]` for a list, `[item, length]`, or an object of fields. The name of
 * an optional field ends in `?`. Other fields are allowed.
 * @typedef {((value: any) => boolean) | any[] | { [field: string]: Schema }} Schema
 */

/** Ten times the greatest length or scale that a recipe may have. */
export const LARGEST = 1e8;

/** @type {(least: number, most: number) => Schema} */
export const within = (least, most) => (value) =>
  typeof value === "number" && value >= least && value <= most;

export const NUMBER = within(-LARGEST, LARGEST);
export const POSITIVE = within(1 / LARGEST, LARGEST);
export const COUNT = within(0, 2 ** 32);
/** @type {Schema} */
export const TEXT = (value) => typeof value === "string";

/** @type {(value: any, schema: Schema, place?: string) => void} It throws unless `value` fits. */
export function check(value, schema, place = "") {
  if (typeof schema === "function") {
    if (!schema(value)) throw wrong(place);
  } else if (Array.isArray(schema)) {
    const [item, length] = schema;
    if (!Array.isArray(value) || (length && value.length !== length)) throw wrong(place);
    for (const one of value) check(one, item, place);
  } else {
    if (!(value instanceof Object) || Array.isArray(value)) throw wrong(place);
    for (const [marked, field] of Object.entries(schema)) {
      const name = marked.endsWith("?") ? marked.slice(0, -1) : marked;
      if (name === marked || name in value)
        check(value[name], field, place ? `${place}.${name}` : name);
    }
  }
}

/** @type {(place: string) => Error} */
const wrong = (place) => new Error(`it has a wrong \`${place}\`. Run \`orogen build\``);
