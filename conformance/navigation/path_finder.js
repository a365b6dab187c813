// Nearly shortest paths over any triangles, by A* between points along their edges. A search
// from one edge's middle to the next would judge the triangles' shapes, and not what they cover.

import TinyQueue from "tinyqueue";
import { Box3, Triangle, Vector3 } from "three";

import { lerp, planArea, sides } from "../geometry/face.js";

/** @import { Dice } from "../geometry/dice.js" */
/** @import { Face, Point } from "../geometry/face.js" */

/** @typedef {{ at: Vector3, faces: Node[][], cost: number, search: number }} Node */

/** The most metres between two points on an edge. */
const SPACING = 2.5;
/** The metres by which an end may miss the mesh. */
const REACH = 1;

export class PathFinder {
  #faces;
  #searches = 0;

  /** @param {Face[]} faces */
  constructor(faces) {
    /** @type {Map<string, Node>} */
    const nodes = new Map();
    let area = 0;
    this.#faces = faces.map((face) => {
      /** @type {Node[]} */
      const own = [];
      for (const at of new Set(sides(face).flatMap(pointsAlong))) {
        const key = at.map((metres) => Math.round(100 * metres)).join();
        const node = nodes.get(key) ?? { at: new Vector3(...at), faces: [], cost: 0, search: 0 };
        nodes.set(key, node);
        node.faces.push(own);
        own.push(node);
      }
      const [a, b, c] = face.map((at) => new Vector3(...at));
      const box = new Box3().setFromPoints([a, b, c]).expandByScalar(REACH);
      area += Math.abs(planArea(face));
      return { face, triangle: new Triangle(a, b, c), box, nodes: own, areaSoFar: area };
    });
  }

  /**
   * Every place on the mesh is as likely.
   * @param {Dice} dice
   */
  randomPoint(dice) {
    const last = this.#faces[this.#faces.length - 1];
    const area = dice.next() * last.areaSoFar;
    const [a, b, c] = (this.#faces.find(({ areaSoFar }) => areaSoFar > area) ?? last).face;
    return new Vector3(...lerp(a, lerp(b, c, dice.next()), Math.sqrt(dice.next())));
  }

  /**
   * The metres from one point to another, if there is a way.
   * @param {Vector3} from
   * @param {Vector3} to
   */
  length(from, to) {
    const [start, goal] = [from, to].map((end) => this.#nodesAround(end));
    if (!start || !goal) return undefined;
    if (start === goal) return from.distanceTo(to);
    const search = ++this.#searches;
    /** @type {{ node: Node, cost: number, estimate: number }[]} */
    const none = [];
    const open = new TinyQueue(none, (a, b) => a.estimate - b.estimate);
    /** @type {(nodes: Node[], at: Vector3, costSoFar: number) => void} */
    const reach = (nodes, at, costSoFar) => {
      for (const node of nodes) {
        const cost = costSoFar + at.distanceTo(node.at);
        if (node.search === search && node.cost <= cost) continue;
        [node.search, node.cost] = [search, cost];
        open.push({ node, cost, estimate: cost + node.at.distanceTo(to) });
      }
    };
    reach(start, from, 0);
    for (let next = open.pop(); next; next = open.pop()) {
      const { node, cost, estimate } = next;
      if (cost > node.cost) continue;
      if (node.faces.includes(goal)) return estimate;
      for (const nodes of node.faces) reach(nodes, node.at, cost);
    }
    return undefined;
  }

  /**
   * Those of the nearest face, if that is within reach.
   * @param {Vector3} at
   */
  #nodesAround(at) {
    const near = this.#faces.filter(({ box }) => box.containsPoint(at));
    const measured = near.map(({ triangle, nodes }) => ({
      nodes,
      off: triangle.closestPointToPoint(at, new Vector3()).distanceTo(at),
    }));
    return measured.filter(({ off }) => off <= REACH).sort((a, b) => a.off - b.off)[0]?.nodes;
  }
}

/**
 * With its ends. Both faces at an edge get the same.
 * @param {Point[]} edge
 */
function pointsAlong(edge) {
  const [from, to] = edge.toSorted((a, b) => a[0] - b[0] || a[2] - b[2]);
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[2] - from[2]) / SPACING);
  const inner = Array.from({ length: steps }, (_, step) => lerp(from, to, step / steps)).slice(1);
  return [from, ...inner, to];
}
