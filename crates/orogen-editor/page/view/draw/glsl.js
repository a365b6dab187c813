// The shader code that the passes share.

/** One triangle that covers the target. */
export const SCREEN_VERTEX = `
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(screen, 1, 1);
}`;

/** What a `Mesh` gives a vertex shader, and what that hands on. */
export const MESH_INPUTS = `
uniform mat4 camera;
uniform vec4 placement;
uniform vec3 eye;
uniform bool hasColors;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv0;
layout(location = 4) in vec2 uv1;
out vec3 sight, facing;
centroid out vec4 paint;
out vec4 uvs;

// The sight runs from the eye, so that it keeps its precision close up.
void emit(vec3 world, vec3 worldNormal) {
  sight = world - eye;
  facing = worldNormal;
  paint = hasColors ? color : vec4(1);
  uvs = vec4(uv0, uv1);
  gl_Position = vec4(world, 1) * camera;
}`;

export const MESH_VERTEX = `${MESH_INPUTS}
void main() { emit(placement.xyz + placement.w * position, normal); }`;

/** What a fragment shader gets from those. */
export const MESH_VARYINGS = `
in vec3 sight, facing;
centroid in vec4 paint;
in vec4 uvs;`;

/** `cut` is the rectangle in which a draft stands for the saved files. */
export const CUT = `
uniform vec4 cut;
bool isCut(vec3 world) {
  return all(greaterThan(world.xz, cut.xy)) && all(lessThan(world.xz, cut.zw));
}`;

/** @type {(draft?: { bounds: import("../vector.js").Bounds }) => number[]} The value of `cut`. */
export function cutBy(draft) {
  if (!draft) return [0, 0, 0, 0];
  const { min, max } = draft.bounds;
  return [min[0], min[2], max[0], max[2]];
}
