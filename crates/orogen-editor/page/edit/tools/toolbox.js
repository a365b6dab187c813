// All tools, and the one in hand.

import { hole } from "../things/hole.js";
import { lake } from "../things/lake.js";
import { pad } from "../things/pad.js";
import { ridge, valley } from "../things/relief.js";
import { river } from "../things/river.js";
import { road } from "../things/road.js";
import { Brush } from "./brush.js";
import { lower, paint, raise, smooth } from "./effects.js";
import { Select } from "./select.js";
import { Sketch } from "./sketch.js";

/** @import { Viewer } from "../../view/viewer.js" */
/** @import { Session } from "../session.js" */
/** @import { Sight } from "../sight.js" */
/** @import { Bench, Tool } from "./tool.js" */

export class Toolbox {
  /** @type {Record<string, Record<string, Tool>>} By group, and by the key that takes each up. */
  groups = {};
  /** @type {Tool} */
  tool;
  #bench;

  /** @param {{ session: Session, sight: Sight, viewer: Viewer }} parts */
  constructor(parts) {
    /** @type {Bench} */
    const bench = { ...parts, putDown: () => this.take(this.select) };
    this.#bench = bench;
    this.select = new Select(bench);
    this.tool = this.select;
    this.reset();
  }

  /** Forgets the settings, which suited another terrain. */
  reset() {
    const bench = this.#bench;
    const tip = {};
    this.take(this.select);
    // W, A, S and D walk.
    this.groups = {
      Select: { V: this.select },
      Draw: {
        R: new Sketch(bench, road),
        I: new Sketch(bench, river),
        G: new Sketch(bench, ridge),
        Y: new Sketch(bench, valley),
        P: new Sketch(bench, pad),
        L: new Sketch(bench, lake),
        H: new Sketch(bench, hole),
      },
      Brush: {
        B: new Brush(bench, raise(), tip),
        N: new Brush(bench, lower(), tip),
        M: new Brush(bench, smooth(), tip),
        C: new Brush(bench, paint(), tip),
      },
    };
  }

  /** @type {(key: string) => Tool | undefined} */
  toolFor(key) {
    return Object.values(this.groups).find((tools) => Object.hasOwn(tools, key))?.[key];
  }

  /** @param {Tool} tool */
  take(tool) {
    const { session } = this.#bench;
    this.tool.cancel();
    this.tool.hover(undefined);
    this.tool = tool;
    if (tool !== this.select) session.selection.choose(undefined);
    session.announce();
  }
}
