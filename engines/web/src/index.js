// Streams a terrain that Orogen has built into a three.js scene.

export { OrogenTerrain } from "./terrain.js";
export { NAVMESH_AREAS } from "./navigation/areas.js";
export { addToNavcat } from "./navigation/navcat.js";
export { addToRapier } from "./physics/rapier.js";

/** @typedef {import("./navigation/navmesh.js").NavmeshListener} NavmeshListener */
/** @typedef {import("./navigation/navmesh.js").NavmeshTile} NavmeshTile */
/** @typedef {import("./physics/colliders.js").Collider} Collider */
/** @typedef {import("./physics/colliders.js").ColliderListener} ColliderListener */
/** @typedef {import("./placements.js").Placement} Placement */
/** @typedef {import("./settings.js").GameMaterial} GameMaterial */
/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./settings.js").TileMaps} TileMaps */
/** @typedef {import("./stream.js").Status} Status */
