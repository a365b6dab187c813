// The heights of `control: Heights([[…], …])`.

import { entriesAt, find } from "../recipe/node.js";
import { heightHandle, keyOf } from "./thing.js";

/** @import { Site } from "../site.js" */
/** @import { Handle, Kind, Thing } from "./thing.js" */

const CONTROL = ["control"];
/** More handles than this would hide the ground. */
const MOST_HEIGHTS = 33 * 33;

/** @type {Kind} */
export const control = {
  noun: "Control heights",
  findAll(site) {
    const isWritten = find(site.root, CONTROL)?.name === "Heights";
    const rows = entriesAt(site.root, [...CONTROL, 0]);
    const count = rows.length * (rows[0]?.node.list?.length ?? 0);
    return isWritten && count <= MOST_HEIGHTS ? [controlThing(site)] : [];
  },
};

/** @type {(site: Site) => Thing} */
function controlThing(site) {
  return {
    key: keyOf(CONTROL),
    title: control.noun,
    paths: [CONTROL],
    lines: [],
    handles: () => controlHandles(site),
    fields: [],
  };
}

/** @type {(site: Site) => Handle[]} */
function controlHandles(site) {
  return entriesAt(site.root, [...CONTROL, 0]).flatMap((line, row, rows) =>
    entriesAt(site.root, line.path).map(({ path }, column, columns) => {
      const x = (site.size[0] * column) / Math.max(columns.length - 1, 1);
      const z = (site.size[1] * row) / Math.max(rows.length - 1, 1);
      const label = `Row ${row + 1}, column ${column + 1}`;
      return { ...heightHandle(site, label, [x, z], path), isAbove: false };
    }),
  );
}
