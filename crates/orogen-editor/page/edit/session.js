// What is being edited: the recipe, its things, the selection and the edit under way.

import { Drafts } from "./drafts.js";
import { changed, stillFits } from "./recipe/change.js";
import { spell } from "./recipe/node.js";
import { Recipe } from "./recipe/recipe.js";
import { Refusal, messageOf } from "./recipe/server.js";
import { Selection } from "./selection.js";
import { Site } from "./site.js";
import { thingsOf } from "./things/kinds.js";

/** @import { Viewer } from "../view/viewer.js" */
/** @import { Change } from "./recipe/change.js" */
/** @import { Edit } from "./recipe/recipe.js" */
/** @import { Server } from "./recipe/server.js" */
/** @import { Thing } from "./things/thing.js" */
/** @typedef {(text: string, kind?: "info" | "error") => void} Notify */
/** @typedef {{ terrain: string, edit: Edit, reason: string }} Unsaved An edit that was refused. */

/** Sends "change" whenever any of it does. */
export class Session extends EventTarget {
  /** @type {Recipe | undefined} */
  recipe;
  /** @type {Site | undefined} With the edit under way. Only a `Grid` has one. */
  site;
  /** @type {Thing[]} */
  things = [];
  /** @type {Unsaved[]} They are kept until the designer applies or discards them. */
  unsaved = [];
  /** What was last written. */
  report = "";
  selection = new Selection(() => this.announce());
  /** @type {Edit | undefined} */
  #proposal;
  #server;
  #viewer;

  /**
   * @param {Server} server
   * @param {Viewer} viewer
   * @param {Notify} notify
   */
  constructor(server, viewer, notify) {
    super();
    this.#server = server;
    this.#viewer = viewer;
    this.notify = notify;
    this.drafts = new Drafts(server, viewer, () => this.announce());
    viewer.addEventListener("loaded", () => this.#update());
  }

  get isProposing() {
    return this.#proposal !== undefined;
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string | undefined} terrain */
  open(terrain) {
    this.recipe =
      terrain === undefined ? undefined : new Recipe(this.#server, terrain, () => this.#update());
    this.report = "";
    this.selection.choose(undefined);
    this.cancel();
  }

  /** @type {(label: string) => Edit} */
  begin(label) {
    return this.recipe?.begin(label) ?? { label, changes: [], base: {}, era: -1 };
  }

  /** @type {(edit: Edit, changes: Change[]) => void} Shows changes without writing them. */
  propose(edit, changes) {
    const isSame = JSON.stringify(changes) === JSON.stringify(edit.changes);
    if (!this.recipe || (isSame && edit === this.#proposal)) return;
    edit.changes = changes;
    this.#proposal = edit;
    if (!this.recipe.isOvertaken(edit)) this.drafts.request(this.recipe, changes);
    this.#update();
  }

  cancel() {
    this.#proposal = undefined;
    this.drafts.clear();
    this.#update();
  }

  /** @type {(edit: Edit, changes?: Change[]) => Promise<void>} Writes it, as one step to undo. */
  async commit(edit, changes = edit.changes) {
    const { recipe } = this;
    if (!recipe || spell(changed(edit.base, changes)) === spell(edit.base)) return this.cancel();
    this.propose(edit, changes);
    this.#proposal = undefined;
    this.drafts.keepUntilBuilt();
    try {
      await recipe.apply(edit);
      this.#tell(recipe, "Saved");
    } catch (error) {
      this.#refuse(recipe, edit, error);
    }
  }

  /** @param {"undo" | "redo"} direction */
  async step(direction) {
    const { recipe } = this;
    if (!recipe || this.#proposal) return;
    try {
      const label = await recipe.step(direction);
      if (!label) return;
      this.drafts.clear();
      this.#tell(recipe, `${direction === "undo" ? "Undid" : "Redid"} “${label}” in`);
    } catch (error) {
      this.notify(messageOf(error), "error");
    }
  }

  /** @type {(unsaved: Unsaved) => boolean} Whether it would overwrite nothing newer. */
  canRetry({ terrain, edit }) {
    const now = this.recipe?.terrain === terrain ? this.recipe.root : undefined;
    return now !== undefined && edit.changes.every((change) => stillFits(change, edit.base, now));
  }

  /** @param {Unsaved} unsaved */
  retry(unsaved) {
    if (!this.canRetry(unsaved)) return;
    this.discard(unsaved);
    this.commit(this.begin(unsaved.edit.label), unsaved.edit.changes);
  }

  /** @param {Unsaved} unsaved */
  discard(unsaved) {
    this.unsaved = this.unsaved.filter((other) => other !== unsaved);
    this.announce();
  }

  /** @type {(recipe: Recipe, deed: string) => void} */
  #tell(recipe, deed) {
    const files = recipe.outline?.files ?? [];
    this.report = files.length > 0 ? `${deed} ${files.join(", ")}` : "";
    this.announce();
  }

  /** @type {(recipe: Recipe, edit: Edit, error: unknown) => void} */
  #refuse({ terrain }, edit, error) {
    const reason = messageOf(error);
    const isInvalid = error instanceof Refusal && error.isInvalid;
    // A wrong number is soon typed again, but a drawing took work.
    const isDrawing = edit.changes.some(({ op }) => op === "insert");
    if (!isInvalid || isDrawing) this.unsaved.push({ terrain, edit, reason });
    this.notify(`“${edit.label}” was not saved.\n${reason}`, "error");
    this.report = "";
    this.drafts.clear();
  }

  #update() {
    const edit = this.#proposal;
    const root = edit ? changed(edit.base, edit.changes) : this.recipe?.root;
    this.site = root?.name === "Grid" ? new Site(root, this.#viewer) : undefined;
    this.things = this.site ? thingsOf(this.site) : [];
    this.selection.follow(this.things);
    this.announce();
  }
}
