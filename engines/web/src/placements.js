// Finds all placements of a name, wherever the cameras are.

import { Quaternion, Vector3 } from "three";

import { INSTANCE_FLOATS } from "#view/clusters.js";
import { add } from "#view/vector.js";
import { FileError } from "./loading/loader.js";
import { pageRequest, placementsRequest } from "./loading/requests.js";

/** @import { Matrix4 } from "three" */
/** @import { Loader } from "./loading/loader.js" */
/** @import { PlacementFile } from "./loading/requests.js" */
/** @import { Request, Resource } from "./loading/store.js" */
/** @import { Manifest, Node } from "./manifest.js" */
/**
 * @typedef {object} Placement A prop, a marker, a piece of a row or an item of scatter.
 * @property {Vector3} position In the world, on the finest ground.
 * @property {Quaternion} quaternion Its front is +Z.
 * @property {number} scale
 * @property {number} variation
 */

/**
 * A file that cannot be read is logged, and its placements are left out.
 * @type {(loader: Loader, manifest: Manifest, name: string, toWorld: Matrix4) => Promise<Placement[]>}
 */
export async function findPlacements(loader, manifest, name, toWorld) {
  const entry = manifest.placements.find((it) => it.name === name);
  if (!entry) {
    const names = manifest.placements.map((it) => it.name).join(", ") || "none";
    throw new Error(`The terrain has no placements named \`${name}\`. It has ${names}.`);
  }

  /** @type {<T extends Resource>(request: Request<T>) => Promise<T | undefined>} */
  async function load({ job, build }) {
    try {
      return build(await loader.run(job));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      loader.log(error);
    }
  }

  /** @type {(node: Node) => Promise<(PlacementFile | undefined)[]>} Those of the tiles under it. */
  async function filesUnder({ entry: { level, placements, page }, files, bounds, children }) {
    if (level === 0)
      return placements ? [await load(placementsRequest(files, placements, bounds.min))] : [];
    const nodes = page ? (await load(pageRequest(files, page)))?.children : children;
    return (await Promise.all((nodes ?? []).map(filesUnder))).flat();
  }

  const listed = entry.kind === "scatter" ? undefined : (entry.files ?? []);
  /** @param {string} file */
  const loadListed = (file) => load(placementsRequest(manifest.files, file, manifest.bounds.min));
  const files = await (listed ? Promise.all(listed.map(loadListed)) : filesUnder(manifest.root));
  return files.flatMap((file) => (file ? placementsIn(file, name, toWorld) : []));
}

/** @type {(file: PlacementFile, name: string, toWorld: Matrix4) => Placement[]} */
function placementsIn({ origin, groups }, name, toWorld) {
  const [turn, size] = [new Quaternion(), new Vector3()];
  toWorld.decompose(new Vector3(), turn, size);
  return groups
    .filter((group) => group.name === name)
    .flatMap(({ floats, variation }) =>
      Array.from({ length: floats.length / INSTANCE_FLOATS }, (_, index) => {
        const at = INSTANCE_FLOATS * index;
        return {
          position: new Vector3(...add(origin, [...floats.subarray(at, at + 3)])).applyMatrix4(
            toWorld,
          ),
          quaternion: new Quaternion().fromArray(floats, at + 4).premultiply(turn),
          scale: floats[at + 3] * size.x,
          variation,
        };
      }),
    );
}
