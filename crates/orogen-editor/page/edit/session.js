// What is being edited: the recipe, its things, the selection and the edit under way.

import { Build } from "./build.js";
import { Drafts } from "./drafts.js";
import { changed } from "./recipe/change.js";
import { isSame } from "./recipe/node.js";
import { rebased } from "./recipe/rebase.js";
import { Clash, Recipe } from "./recipe/recipe.js";
import { Refusal, messageOf } from "./recipe/server.js";
import { Schema } from "./schema/schema.js";
import { Selection } from "./selection.js";
import { Site } from "./site.js";
import { sectionsOf } from "./things/sections.js";

/** @import { State } from "../net/news.js" */
/** @import { Viewer } from "../view/viewer.js" */
/** @import { Change } from "./recipe/change.js" */
/** @import { Edit } from "./recipe/recipe.js" */
/** @import { Server } from "./recipe/server.js" */
/** @import { Section } from "./things/sections.js" */
/** @typedef {(text: string, kind?: "info" | "error") => void} Notify */
/** @typedef {{ terrain: string, edit: Edit, title: string, reason: string }} Unsaved */

const CLASH = "A save elsewhere changed the same thing while this edit was being made.";
const OVERWRITTEN = "A text editor saved the recipe without these edits, as from an older buffer.";

/** Sends "change" whenever any of it does. */
export class Session extends EventTarget {
  /** @type {Recipe | undefined} */
  recipe;
  /** @type {Site | undefined} With the edit under way. */
  site;
  /** @type {Section[]} */
  sections = [];
  /** @type {Unsaved[]} They are kept until the designer applies or discards them. */
  unsaved = [];
  /** What was last written. */
  report = "";
  selection = new Selection(() => this.announce());
  /** @type {Edit | undefined} */
  #proposal;
  /** @type {Schema | undefined} */
  #schema;
  /** @type {Map<string, Recipe>} Edits may still wait in one that is no longer shown. */
  #recipes = new Map();
  build = new Build();
  #viewer;

  /**
   * @param {Server} server
   * @param {Viewer} viewer
   * @param {Notify} notify
   */
  constructor(server, viewer, notify) {
    super();
    this.server = server;
    this.#viewer = viewer;
    this.notify = notify;
    this.drafts = new Drafts(server, viewer, () => this.announce());
    viewer.addEventListener("loaded", () => this.#update());
  }

  get isProposing() {
    return this.#proposal !== undefined;
  }

  /** Whether closing the page would lose an edit. */
  get hasUnsaved() {
    return this.unsaved.length > 0 || [...this.#recipes.values()].some((it) => it.isSaving);
  }

  /** Those that are listed, and the selected one. */
  get things() {
    const { thing } = this.selection;
    const listed = this.sections.flatMap((section) => section.things);
    return [...listed.filter(({ key }) => key !== thing?.key), ...(thing ? [thing] : [])];
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} terrain */
  open(terrain) {
    /** @param {Edit} edit */
    const onOverwritten = (edit) =>
      this.#keep({ terrain, edit, title: "Overwritten by a save", reason: OVERWRITTEN });
    const listeners = { onChange: () => this.#update(), onOverwritten };
    this.recipe = this.#recipes.get(terrain) ?? new Recipe(this.server, terrain, listeners);
    this.#recipes.set(terrain, this.recipe);
    this.report = "";
    this.build = new Build();
    this.selection.choose(undefined);
    this.cancel();
  }

  /** @param {State | undefined} state The watcher's news of the terrain. */
  async follow(state) {
    this.recipe?.reload();
    if (state && this.build.note(state)) this.drafts.concludeBuild();
    // Without it the recipe cannot be read either, and that tells why.
    const description = this.#schema ? undefined : await this.server.schema().catch(() => {});
    if (description) this.#schema = new Schema(description);
    this.#update();
  }

  /** @type {(label: string) => Edit} */
  begin(label) {
    return this.recipe?.begin(label) ?? { label, changes: [], base: {}, era: -1 };
  }

  /** @type {(edit: Edit, changes: Change[]) => void} Shows changes without writing them. */
  propose(edit, changes) {
    const isShown = JSON.stringify(changes) === JSON.stringify(edit.changes);
    if (!this.recipe || (isShown && edit === this.#proposal)) return;
    edit.changes = changes;
    this.#proposal = edit;
    if (this.site?.isGrid) this.drafts.request(this.recipe, edit);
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
    const isIdle = !edit.refactoring && isSame(changed(edit.base, changes), edit.base);
    if (!recipe || isIdle) return this.cancel();
    if (edit === this.#proposal) {
      this.propose(edit, changes);
      this.drafts.keepUntilBuilt();
    }
    edit.changes = changes;
    this.#proposal = undefined;
    const noteSaved = this.build.expect(recipe.outline?.version);
    try {
      await recipe.apply(edit);
      if (!edit.isWithdrawn) this.#tell(recipe, "Saved", noteSaved);
    } catch (error) {
      this.#refuse(recipe, edit, error);
    }
  }

  /** @param {"undo" | "redo"} direction */
  async step(direction) {
    const { recipe } = this;
    if (!recipe || this.#proposal) return;
    const withdrawn = direction === "undo" ? recipe.withdraw() : undefined;
    if (withdrawn) return this.notify(`Took back “${withdrawn.label}”, which was not saved yet.`);
    const noteSaved = this.build.expect(recipe.outline?.version);
    try {
      const caption = await recipe.step(direction);
      if (!caption) return;
      this.drafts.clear();
      const verb = direction === "undo" ? "Undid" : "Redid";
      this.#tell(recipe, `${verb} ${this.describeStep(caption)} in`, noteSaved);
    } catch (error) {
      this.notify(messageOf(error), "error");
    }
  }

  /** @param {{ label: string, author: string }} caption */
  describeStep({ label, author }) {
    return `${author === this.server.author ? "your" : "another tab’s"} “${label}”`;
  }

  /** @type {(unsaved: Unsaved) => Change[] | undefined} For the recipe now, over what is newer. */
  changesFor({ terrain, edit }) {
    const now = this.recipe?.terrain === terrain ? this.recipe.root : undefined;
    return now && !edit.refactoring ? rebased(edit.changes, edit.base, now, false) : undefined;
  }

  /** @param {Unsaved} unsaved */
  retry(unsaved) {
    const changes = this.changesFor(unsaved);
    if (!changes) return;
    this.discard(unsaved);
    this.commit(this.begin(unsaved.edit.label), changes);
  }

  /** @param {Unsaved} unsaved */
  discard(unsaved) {
    this.unsaved = this.unsaved.filter((other) => other !== unsaved);
    this.announce();
  }

  /** @type {(recipe: Recipe, deed: string, noteSaved: (version?: string) => void) => void} */
  #tell(recipe, deed, noteSaved) {
    if (recipe !== this.recipe) return;
    const files = recipe.outline?.files ?? [];
    this.report = files.length > 0 ? `${deed} ${files.join(", ")}` : "";
    noteSaved(recipe.outline?.version);
    this.announce();
  }

  /** @type {(recipe: Recipe, edit: Edit, error: unknown) => void} */
  #refuse({ terrain }, edit, error) {
    const reason = error instanceof Clash ? CLASH : messageOf(error);
    const isInvalid = error instanceof Refusal && error.isInvalid;
    // A wrong number is soon typed again, but a drawing took work.
    const isDrawing = edit.changes.some(({ op }) => op === "insert");
    this.notify(`“${edit.label}” was not saved.\n${reason}`, "error");
    this.report = "";
    this.drafts.clear();
    if (!isInvalid || isDrawing)
      this.#keep({ terrain, edit, title: `Not saved: ${edit.label}`, reason });
  }

  /** @param {Unsaved} unsaved */
  #keep(unsaved) {
    this.unsaved.push(unsaved);
    this.announce();
  }

  #update() {
    const edit = this.#proposal;
    const root = edit ? changed(edit.base, edit.changes) : this.recipe?.root;
    this.site = root && this.#schema && new Site(root, this.#schema, this.#viewer);
    this.sections = this.site ? sectionsOf(this.site) : [];
    this.selection.follow(this.site);
    this.announce();
  }
}
