// The heights of `control: Heights([[…], …])`.

import { entriesAt } from "../recipe/node.js";
import { SHAPELESS, heightHandle } from "./thing.js";

/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Shape } from "./thing.js" */

/** More handles than this would hide the ground. */
const MOST_HEIGHTS = 33 * 33;

/** @type {(site: Site, path: Path) => Shape} */
export function controlShape(site, path) {
  const rows = entriesAt(site.root, [...path, 0]);
  if (rows.length * (rows[0]?.node.list?.length ?? 0) > MOST_HEIGHTS) return SHAPELESS;
  const handles = () =>
    rows.flatMap((line, row) =>
      entriesAt(site.root, line.path).map(({ path }, column, columns) => {
        const x = (site.size[0] * column) / Math.max(columns.length - 1, 1);
        const z = (site.size[1] * row) / Math.max(rows.length - 1, 1);
        const label = `Row ${row + 1}, column ${column + 1}`;
        return { ...heightHandle(site, label, [x, z], path), isAbove: false };
      }),
    );
  return { lines: [], handles };
}
