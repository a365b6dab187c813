// Draws scatter: as shapes nearby, with less detail farther off, and at last as single points.

import { PLACEMENT_FLOATS } from "../stands.js";
import { sightTest } from "../vector.js";
import { CUT, DAYLIGHT } from "./glsl.js";
import { Program } from "./program.js";
import { CORNER_FLOATS, shapeOf } from "./shapes.js";

/** @import { Camera } from "../camera.js" */
/** @import { Species } from "../species.js" */
/** @import { Grove, Stand } from "../stands.js" */
/** @import { Bounds, Vector } from "../vector.js" */
/** @import { Uniforms } from "./program.js" */
/** @typedef {{ stand: Stand, first: number, count: number, cards: number }} Run Points have 0. */
/** @typedef {{ rows: Vector[], pixelsAt: (bounds: Bounds) => number }} Lens */

/** The cards of a shape that is so many pixels high, or more. */
const DETAILS = [
  { pixels: 260, cards: 420 },
  { pixels: 70, cards: 90 },
  { pixels: 20, cards: 14 },
];
/** Anything lower is left out. */
const LEAST_PIXELS = 0.7;

const PLACING = `${CUT}
uniform mat4 camera;
uniform vec3 eye, size, color;
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 turn;
out vec3 sight;

// No two are of quite one colour.
vec3 ownColor() {
  vec2 chance = fract(place.xz * 7.31 + place.zx * 3.77) - 0.5;
  float leafy = step(color.r, color.g);
  return color * exp2(0.7 * chance.x + leafy * chance.y * vec3(0.7, 0.15, 0));
}

vec4 project(vec3 world) {
  sight = world - eye;
  return isCut(place.xyz) ? vec4(2, 2, 2, 1) : vec4(world, 1) * camera;
}`;

const SHAPE_VERTEX = `${PLACING}
layout(location = 2) in vec3 position;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec3 card;
out vec3 facing, paint;
out vec2 onCard, onGrain;

vec3 turned(vec3 vector) {
  return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

void main() {
  vec3 local = position * size;
  facing = turned(normal);
  paint = card.z < 0.0 ? vec3(0.085, 0.06, 0.04) : ownColor() * card.z * (0.7 + 0.5 * position.y);
  onCard = card.xy;
  onGrain = (local.xz + local.y * vec2(0.6, 0.9)) * 0.3 + 0.1 * card.xy;
  gl_Position = project(place.xyz + place.w * turned(local));
}`;

const LEAVES = `
in vec2 onCard, onGrain;
bool isGap(float leaf) { return dot(onCard, onCard) > 0.15 + leaf * leaf * 1.3; }`;

const SHAPE = `${DAYLIGHT}${LEAVES}
in vec3 sight, facing, paint;
void main() {
  vec4 leaf = stony(onGrain);
  // Leaves give way before the face of whoever walks through them.
  bool isInTheWay = onCard != vec2(0) && length(sight) < 5.0 + leaf.g;
  if (isGap(leaf.r + 0.5) || isInTheWay) discard;
  vec3 normal = normalize(normalize(facing) + 0.6 * leaf.gbr);
  vec2 shares = exposure(eye + sight + 0.6 * SUN);
  vec3 light = paint * exp2(0.6 * leaf.b) * (daylight(normal, shares) + 0.1 * shares.x * SUNLIGHT);
  result = vec4(develop(throughAir(light, sight)), 1);
}`;

const SHAPE_SHADOW = `${LEAVES}
uniform sampler2D stonyGrain;
void main() {
  if (isGap(texture(stonyGrain, onGrain).r)) discard;
}`;

const POINT_VERTEX = `${PLACING}
uniform float pixels;
uniform vec3 up;
out vec3 paint;
out vec2 extent;
void main() {
  paint = ownColor();
  gl_Position = project(place.xyz + vec3(0, 0.55 * size.y * place.w, 0));
  extent = 0.85 * vec2(size.x, max(size.y * up.y, size.x));
  gl_PointSize = extent.y * place.w * pixels / gl_Position.w;
}`;

const OUTLINE = `
uniform float taper;
in vec2 extent;
// From -1 to 1 across the outline, and up it.
vec2 onOutline() {
  vec2 place = vec2(2, -2) * (gl_PointCoord - 0.5);
  float narrowing = 1.0 - taper * (0.2 + 0.65 * place.y);
  return vec2(place.x * extent.y / extent.x / narrowing, place.y);
}`;

const POINT = `${DAYLIGHT}${OUTLINE}
uniform vec3 right, up, back;
in vec3 sight, paint;
void main() {
  vec2 place = onOutline();
  if (length(place) > 1.0) discard;
  vec3 normal = normalize(place.x * right + place.y * up + 0.7 * back + vec3(0, 0.3, 0));
  vec2 shares = exposure(eye + sight + 6.0 * SUN);
  vec3 light = paint * (0.85 + 0.25 * place.y) * daylight(normal, shares);
  result = vec4(develop(throughAir(light, sight)), 1);
}`;

const POINT_SHADOW = `${OUTLINE}
void main() {
  if (length(onOutline()) > 1.0) discard;
}`;

export class ScatterPass {
  /** @type {Map<string, { vertexArray: WebGLVertexArrayObject, corners: number }>} */
  #shapes = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.lit = [new Program(gl, SHAPE_VERTEX, SHAPE), new Program(gl, POINT_VERTEX, POINT)];
    this.unlit = [
      new Program(gl, SHAPE_VERTEX, SHAPE_SHADOW),
      new Program(gl, POINT_VERTEX, POINT_SHADOW),
    ];
    this.points = gl.createVertexArray();
  }

  /** @type {(stands: Stand[], camera: Camera, shared: Uniforms) => void} */
  draw(stands, camera, shared) {
    const { height } = this.gl.canvas;
    const [right, up, back] = camera.axes();
    const runs = runsOf(stands, {
      rows: camera.rows(),
      pixelsAt: (bounds) => height * camera.scaleAt(bounds),
    });
    const pixels = (height * camera.focalLength) / 2;
    this.#draw(runs, this.lit, { ...shared, right, up, back, pixels });
  }

  /**
   * @param {Stand[]} stands
   * @param {{ rows: Vector[], pixels: number }} sun Its matrix, and the texels for each metre.
   * @param {Uniforms} shared
   */
  drawShadows(stands, { rows, pixels }, shared) {
    // A shadow needs less detail than what casts it.
    const runs = runsOf(stands, { rows, pixelsAt: () => pixels * 0.7 });
    this.#draw(runs, this.unlit, { ...shared, up: [0, 0.9, 0], pixels });
  }

  /** @type {(runs: Run[], programs: Program[], uniforms: Uniforms) => void} */
  #draw(runs, [shapes, points], uniforms) {
    const { gl } = this;
    for (const program of [shapes, points]) {
      const own = runs.filter(({ cards }) => (cards === 0) === (program === points));
      if (own.length > 0) program.use(uniforms);
      for (const { stand, first, count, cards } of own) {
        const { form, width, height, color } = stand.species;
        program.set({ size: [width, height, width], color, taper: Number(form === "conifer") });
        const shape = cards > 0 ? this.#shape(form, cards) : undefined;
        gl.bindVertexArray(shape?.vertexArray ?? this.points);
        gl.bindBuffer(gl.ARRAY_BUFFER, stand.buffer);
        for (const location of [0, 1]) {
          const offset = 4 * (PLACEMENT_FLOATS * first + 4 * location);
          gl.enableVertexAttribArray(location);
          gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * PLACEMENT_FLOATS, offset);
        }
        if (shape) gl.drawArraysInstanced(gl.TRIANGLES, 0, shape.corners, count);
        else gl.drawArrays(gl.POINTS, 0, count);
      }
    }
  }

  /**
   * @param {Species["form"]} form
   * @param {number} cards
   */
  #shape(form, cards) {
    const { gl } = this;
    const known = this.#shapes.get(`${form} ${cards}`);
    if (known) return known;
    const floats = shapeOf(form, cards);
    const shape = { vertexArray: gl.createVertexArray(), corners: floats.length / CORNER_FLOATS };
    gl.bindVertexArray(shape.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STATIC_DRAW);
    for (const triple of [0, 1, 2]) {
      gl.enableVertexAttribArray(2 + triple);
      gl.vertexAttribPointer(2 + triple, 3, gl.FLOAT, false, 4 * CORNER_FLOATS, 12 * triple);
    }
    for (const location of [0, 1]) gl.vertexAttribDivisor(location, 1);
    this.#shapes.set(`${form} ${cards}`, shape);
    return shape;
  }
}

/** @type {(stands: Stand[], lens: Lens) => Run[]} Neighbouring groves of one detail are joined. */
function runsOf(stands, { rows, pixelsAt }) {
  const isInSight = sightTest(rows);
  /** @type {(grove: Grove) => number | undefined} */
  const cardsFor = ({ bounds, height }) => {
    const pixels = isInSight(bounds) ? height * pixelsAt(bounds) : 0;
    if (pixels < LEAST_PIXELS) return undefined;
    return DETAILS.find((detail) => pixels >= detail.pixels)?.cards ?? 0;
  };
  /** @type {Run[]} */
  const runs = [];
  for (const stand of stands) {
    for (const grove of cardsFor(stand) ? stand.groves : [stand]) {
      const cards = cardsFor(grove);
      if (cards === undefined) continue;
      const { first, count } = grove;
      const last = runs.at(-1);
      const follows = last?.stand === stand && last.first + last.count === first;
      if (follows && last.cards === cards) last.count += count;
      else runs.push({ stand, first, count, cards });
    }
  }
  return runs;
}
