// Runs the rules. To add one, write a file in `rules/` and name it in `RULES`.

import buriedFootprint from "./rules/buried_footprint.js";
import buriedLake from "./rules/buried_lake.js";
import buriedStream from "./rules/buried_stream.js";
import buriedWater from "./rules/buried_water.js";
import climbingStream from "./rules/climbing_stream.js";
import floatingFootprint from "./rules/floating_footprint.js";
import floatingPlacement from "./rules/floating_placement.js";
import floatingRoad from "./rules/floating_road.js";
import floatingWater from "./rules/floating_water.js";
import missingDeck from "./rules/missing_deck.js";
import missingGround from "./rules/missing_ground.js";
import openJoint from "./rules/open_joint.js";
import openRock from "./rules/open_rock.js";
import openSeam from "./rules/open_seam.js";
import overlappingPieces from "./rules/overlapping_pieces.js";
import piercedRoad from "./rules/pierced_road.js";
import placementInHole from "./rules/placement_in_hole.js";
import placementInWater from "./rules/placement_in_water.js";
import placementOnRoad from "./rules/placement_on_road.js";
import steepRoad from "./rules/steep_road.js";
import understatedError from "./rules/understated_error.js";
import waterNormal from "./rules/water_normal.js";

/** @import { Point } from "./face.js" */
/** @import { Terrain } from "./terrain.js" */

/**
 * @typedef {object} Finding One place at which a rule is broken.
 * @property {string} level The level of detail, or the mesh that has it at every level.
 * @property {Point} at
 * @property {number} size How badly, in the rule's `unit`.
 * @property {number} extent How much it stands for, in the rule's `extentUnit`.
 *
 * @typedef {object} Rule
 * @property {string} kind
 * @property {string} unit
 * @property {string} extentUnit
 * @property {(terrain: Terrain) => Iterable<Finding>} find
 *
 * @typedef {Finding & { rule: Rule }} Fault The worst of neighbouring findings, with all their extent.
 */

/** @type {Rule[]} */
const RULES = [
  openSeam,
  openRock,
  missingGround,
  understatedError,
  piercedRoad,
  floatingRoad,
  steepRoad,
  missingDeck,
  buriedStream,
  buriedLake,
  buriedWater,
  floatingWater,
  waterNormal,
  climbingStream,
  floatingPlacement,
  placementInWater,
  placementInHole,
  placementOnRoad,
  floatingFootprint,
  buriedFootprint,
  openJoint,
  overlappingPieces,
];

export const KINDS = RULES.map(({ kind }) => kind);

/** Findings in touching squares of so many cells a side are one fault. */
const SQUARE = 8;

/**
 * @param {Terrain} terrain
 * @param {string[]} skipped Kinds of fault.
 * @returns {Fault[]}
 */
export function findFaults(terrain, skipped = []) {
  const rules = RULES.filter(({ kind }) => !skipped.includes(kind));
  return rules.flatMap((rule) =>
    clustered(rule.find(terrain), SQUARE * terrain.cell).map((worst) => ({ ...worst, rule })),
  );
}

/** @param {Fault} fault */
export function describe({ rule, level, at, size, extent }) {
  const place = at.map((metres) => metres.toFixed(1)).join(", ");
  const amount = `${rounded(size)} ${rule.unit}, over ${rounded(extent)} ${rule.extentUnit}`;
  return `${rule.kind} in ${level} at (${place}): ${amount}`;
}

/** @type {(value: number) => number} */
const rounded = (value) => Number(value.toPrecision(3));

/**
 * @param {Iterable<Finding>} findings
 * @param {number} side The metres along a square.
 */
function clustered(findings, side) {
  /** @type {(finding: Finding, east?: number, south?: number) => string} */
  const square = ({ level, at }, east = 0, south = 0) =>
    `${level} ${Math.floor(at[0] / side) + east} ${Math.floor(at[2] / side) + south}`;
  /** @type {Map<string, Finding>} */
  const squares = new Map();
  for (const finding of findings) {
    const earlier = squares.get(square(finding));
    squares.set(square(finding), earlier ? merged(earlier, finding) : finding);
  }
  const clusters = [];
  for (const [key, first] of squares) {
    squares.delete(key);
    const members = [first];
    for (const member of members) {
      for (const key of [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => square(member, x, z)))) {
        const neighbour = squares.get(key);
        if (neighbour) members.push(neighbour);
        squares.delete(key);
      }
    }
    clusters.push(members.reduce(merged));
  }
  return clusters;
}

/** @type {(a: Finding, b: Finding) => Finding} */
const merged = (a, b) => ({ ...(b.size > a.size ? b : a), extent: a.extent + b.extent });
