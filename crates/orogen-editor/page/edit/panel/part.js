// The row that chooses the built-in part which a recipe extends.

import { insert, remove, set } from "../recipe/change.js";
import { entriesAt, text } from "../recipe/node.js";
import { pickVariant } from "./swatches.js";

/** @import { Session } from "../session.js" */
/** @import { Site } from "../site.js" */
/** @import { Entry, Value } from "./entry.js" */
/** @import { Row } from "./form.js" */

const NONE = "None";
const DOC = "The built-in materials, woods and grass that the recipe extends.";

/** @type {(session: Session, site: Site) => Row} */
export function partRow(session, { root, schema }) {
  const parents = entriesAt(root, ["extends"]);
  const current = parents.find(({ node }) => schema.parts.includes(node.text ?? ""));
  /** @param {string} name */
  const changesFor = (name) => {
    if (name === (current?.node.text ?? NONE)) return [];
    if (!current) return [insert(["extends"], text(name), 0)];
    // Another part has other items to leave out, unless the names are those of a file's.
    const drop = parents.length === 1 && root.fields?.drop ? [remove(["drop"])] : [];
    return [...drop, name === NONE ? remove(current.path) : set(current.path, text(name))];
  };
  const variants = [...schema.parts, NONE].map((name) => ({ name, doc: "", contents: null }));
  /** @type {Entry} */
  const entry = {
    kind: "picture",
    label: "part",
    value: current?.node.text,
    fallback: "none",
    pick: () => pickVariant(session.server, "Choose a built-in part", "Part", variants),
    begin() {
      const edit = session.begin("Choose a built-in part");
      return { save: (/** @type {Value} */ name) => session.commit(edit, changesFor(`${name}`)) };
    },
  };
  return { key: "part", label: "part", doc: DOC, entries: [entry] };
}
