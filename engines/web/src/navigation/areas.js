// The marks of a navmesh.

/** The number of each kind of area. */
export const NAVMESH_AREAS = Object.freeze({ ground: 0, road: 1, shallows: 2 });
