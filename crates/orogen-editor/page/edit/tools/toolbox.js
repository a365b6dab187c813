// All tools, and the one in hand.

import { Brush } from "./brush.js";
import { check } from "./drawings/check.js";
import { fall, lake, pad, ridge, river, valley } from "./drawings/land.js";
import { arch, cave, hole } from "./drawings/rock.js";
import { pin, prop, road, row, wood } from "./drawings/settlement.js";
import { lower, raise, smooth } from "./effects.js";
import { erase, paint, plant } from "./paints.js";
import { Select } from "./select.js";
import { Sketch } from "./sketch.js";

/** @import { Viewer } from "../../view/viewer.js" */
/** @import { Session } from "../session.js" */
/** @import { Sight } from "../sight.js" */
/** @import { Drawing } from "./drawings/drawing.js" */
/** @import { Bench, Tool } from "./tool.js" */

export class Toolbox {
  /** @type {Record<string, Record<string, Tool>>} By group, and by the key that takes each up, or else its name. */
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
    const [shaping, painting] = [{}, {}];
    /** @type {(drawings: Record<string, Drawing>) => Record<string, Tool>} */
    const sketches = (drawings) =>
      Object.fromEntries(Object.entries(drawings).map(([key, it]) => [key, new Sketch(bench, it)]));
    this.take(this.select);
    // W, A, S and D walk.
    this.groups = {
      Select: { V: this.select },
      Land: sketches({ G: ridge, Y: valley, P: pad, I: river, L: lake, fall }),
      Rock: sketches({ H: hole, U: cave, arch }),
      Build: sketches({ R: road, pin, O: prop, J: row, T: wood, K: check }),
      Sculpt: {
        B: new Brush(bench, raise(), shaping),
        N: new Brush(bench, lower(), shaping),
        M: new Brush(bench, smooth(), shaping),
      },
      Paint: {
        C: new Brush(bench, paint(), painting),
        X: new Brush(bench, plant(), painting),
        E: new Brush(bench, erase(), painting),
      },
    };
  }

  /** @type {(what: string) => Tool | undefined} The one that adds a variant, or adds to a list. */
  toolThatAdds(what) {
    if (what === "paint") return this.toolFor("C");
    const tools = Object.values(this.groups).flatMap(Object.values);
    return tools.find((tool) => tool instanceof Sketch && tool.drawing.adds === what);
  }

  /** @param {"undo" | "redo"} direction What is under way is taken back before what is saved. */
  step(direction) {
    const isTaken = this.tool.step?.(direction) || (direction === "undo" && this.tool.cancel());
    if (!isTaken) this.#bench.session.step(direction);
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
