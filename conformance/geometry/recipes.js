// Small random recipes that mix all that must fit together.

import { Dice } from "./dice.js";

/** @typedef {(dice: Dice, size: number[]) => string} Part */

/** @param {number} seed */
export function randomRecipe(seed) {
  const dice = new Dice(seed);
  const width = dice.pick(192, 256, 300);
  const size = [width, dice.pick(width, width, 220)];
  const earthworks = [
    ...dice.upTo(3, () => stroke(dice, size)),
    ...dice.upTo(2, () => pad(dice, size)),
    ...dice.maybe(0.3, river(dice, size)),
  ];
  const ground = dice.shuffled(earthworks);
  const roads = dice.upTo(2, () => road(dice, size));
  const things = props(new Dice(-seed), size, roads.length > 0);
  const layers = [...things, ...ground, ...roads];
  const fields = [
    `seed: ${seed}`,
    `size: (${size.join(", ")})`,
    `control: Heights(${JSON.stringify(valley(dice))})`,
    "levels: 6",
    `displace: (amplitude: ${dice.between(0.5, 5)})`,
    ...dice.maybe(0.25, "landscape: Hills()"),
    ...dice.maybe(0.85, `water: ${water(dice, size)}`),
    `layers: [\n${layers.map((layer) => `        ${layer},\n`).join("")}    ]`,
    ...dice.maybe(0.4, `holes: [${circle(dice, size, 4, 14)}]`),
    ...dice.maybe(0.7, `scatter: [(name: "tree", density: ${dice.between(20, 120)})]`),
    `solids: [${solids(new Dice(seed + 0.5), size).join(", ")}]`,
    `output: ${output(dice)}`,
  ];
  return `Grid(\n${fields.map((field) => `    ${field},\n`).join("")})\n`;
}

/**
 * Control heights that fall to the south, where they pass the sea's level.
 * @param {Dice} dice
 */
function valley(dice) {
  const relief = dice.pick(0.4, 1, 1.6);
  const rows = [
    [36, 26, 36],
    [20, 11, 20],
    [2, -5, 2],
  ];
  return rows.map((row) =>
    row.map((height) => Math.round(relief * (height + dice.between(-5, 5)))),
  );
}

/** @type {Part} */
const point = (dice, size) =>
  `(${size.map((side) => dice.between(0.15 * side, 0.85 * side)).join(", ")})`;

/** @type {(dice: Dice, size: number[], least: number, most: number, more?: string) => string} */
const circle = (dice, size, least, most, more = "") =>
  `Circle(center: ${point(dice, size)}, radius: ${dice.between(least, most)}${more})`;

/**
 * Three points across the terrain, from north to south or from west to east.
 * @param {Dice} dice
 * @param {number[]} size
 * @param {number} axis
 */
function crossing(dice, size, axis) {
  const points = [0.08, 0.5, 0.92].map((share) =>
    size.map((side, own) =>
      own === axis ? Math.round(share * side) : dice.between(20, side - 20),
    ),
  );
  return `[${points.map((at) => `(${at.join(", ")})`).join(", ")}]`;
}

/** @type {Part} */
function water(dice, size) {
  const lake = `(area: ${circle(dice, size, 14, 32)}, depth: ${dice.between(1, 6)})`;
  const fields = [
    ...dice.maybe(0.6, "sea_level: 0"),
    ...dice.maybe(0.8, `rivers: (catchment: ${dice.pick(4000, 9000)}, width: ${dice.pick(6, 30)})`),
    ...dice.maybe(0.6, `lakes: [${lake}]`),
  ];
  return `(${fields.join(", ")})`;
}

/** @type {Part} */
function stroke(dice, size) {
  const points = [point(dice, size), ...dice.upTo(2, () => point(dice, size))];
  const brush = `radius: ${dice.between(3, 16)}, blend: ${dice.between(4, 20)}`;
  const height = dice.pick(-1, 1) * dice.between(0.5, 9);
  return `Raise(height: ${height}, mask: Path(points: [${points.join(", ")}], ${brush}))`;
}

/** @type {Part} */
const pad = (dice, size) =>
  `Flatten(area: ${circle(dice, size, 8, 22)}, blend: ${dice.between(4, 20)})`;

/** @type {Part} */
function river(dice, size) {
  const bed = `width: ${dice.between(7, 14)}, depth: ${dice.between(1, 3)}`;
  return `River(points: ${crossing(dice, size, 1)}, ${bed})`;
}

/** @type {Part} */
function road(dice, size) {
  const fields = [
    `name: "road"`,
    `points: ${crossing(dice, size, dice.pick(0, 1))}`,
    `width: ${dice.between(6, 14)}`,
    `max_slope: ${dice.pick(10, 14)}`,
    ...dice.maybe(0.5, `banks: ${dice.pick(30, 40)}`),
    ...dice.maybe(0.3, "camber: 5"),
    ...dice.maybe(0.5, `bridge_above: ${dice.between(2, 5)}`),
    ...dice.maybe(0.2, "tunnel_below: 7"),
    ...dice.maybe(0.8, "mesh: true"),
  ];
  return `Road(${fields.join(", ")})`;
}

/**
 * Props and rows, which come before the layers that they must fit.
 * @param {Dice} dice
 * @param {number[]} size
 * @param {boolean} hasRoads
 */
function props(dice, size, hasRoads) {
  /** @type {(name: string, model: string, more: string) => string} */
  const prop = (name, model, more) =>
    `Prop(name: "${name}", model: ${model}, at: ${point(dice, size)}, turn: ${dice.between(0, 360)}, ${more})`;
  const corners = [0, 1, 2].map(() => point(dice, size)).join(", ");
  const shape = `closed: ${dice.pick(true, false)}, smooth: ${dice.pick(true, false)}`;
  const homes = `every: ${dice.between(16, 40)}, offset: ${dice.between(16, 24)}, pad: ${dice.pick(true, false)}`;
  const rows = [
    ...dice.maybe(0.6, `Row(name: "homes", model: House, along: "road", ${homes})`),
    ...dice.maybe(0.6, `Row(name: "fence", model: Fence, along: "road")`),
  ];
  return [
    ...dice.upTo(2, () => prop("inn", "House", "pad: true")),
    ...dice.upTo(3, () => prop("rock", "Boulder", `scale: 3, align: ${dice.pick(0, 1)}`)),
    ...(hasRoads ? rows : []),
    ...dice.maybe(0.5, `Row(name: "pen", model: Fence, points: [${corners}], ${shape})`),
  ];
}

/**
 * A cave deep under everything, and crags on whatever is steep.
 * @param {Dice} dice
 * @param {number[]} size
 */
function solids(dice, size) {
  const points = [0.2, 0.5, 0.8].map(
    (share) => `(${share * size[0]}, ${dice.between(-50, -42)}, ${dice.between(30, size[1] - 30)})`,
  );
  return [
    ...dice.maybe(0.3, `Cave(points: [${points.join(", ")}], width: ${dice.between(3, 12)})`),
    ...dice.maybe(0.4, `Crags(depth: ${dice.between(0.5, 3)})`),
  ];
}

/** @param {Dice} dice */
function output(dice) {
  const lods = [
    dice.pick("Step(1)", "Step(2)", "MaxError(0.1)", "MaxError(0.5)"),
    ...dice.maybe(0.7, dice.pick("Step(4)", "Step(5)", "MaxError(1)", "Triangles(9000)")),
    ...dice.maybe(0.7, dice.pick("Step(16)", "MaxError(2)", "MaxError(6)")),
  ];
  const tiles = `tile: ${dice.pick(32, 48, 64)}, seams: ${dice.pick("Shared", "Skirts")}`;
  const fields = [
    `lods: [${lods.join(", ")}]`,
    ...dice.maybe(0.8, tiles),
    ...dice.maybe(0.7, `collider: ${dice.pick("MaxError(0.5)", "MaxError(2)", "Step(4)")}`),
    ...dice.maybe(0.3, "quantize: true"),
    ...dice.maybe(0.2, "compress: true"),
    ...dice.maybe(0.5, "placements: Binary"),
    "heightmaps: [R32]",
  ];
  return `(${fields.join(", ")})`;
}
