// The fields of the selected thing and handle, or the settings of the tool in hand.

import { element, setHidden, setText, showText } from "../../panel/dom.js";
import { deleteThing, removeHandle, reordering } from "../commands.js";
import { holderOf } from "../recipe/node.js";
import { button } from "./button.js";
import { Form } from "./form.js";
import { partRow } from "./part.js";
import { Rows } from "./rows.js";
import { PICTURED, pickVariant } from "./swatches.js";

/** @import { Node, Path } from "../recipe/node.js" */
/** @import { NumberType } from "../schema/schema.js" */
/** @import { Session } from "../session.js" */
/** @import { Sight } from "../sight.js" */
/** @import { Coordinate } from "../things/thing.js" */
/** @import { Setting } from "../tools/tool.js" */
/** @import { Toolbox } from "../tools/toolbox.js" */
/** @import { Entry, Value } from "./entry.js" */
/** @import { Row } from "./form.js" */

const HANDLE_HINT = "Drag a handle, or pick one with Page Down and move it with the arrow keys.";
/** @type {NumberType} */
const METRES = { kind: "number", is_whole: false, unit: "m" };

export class Details {
  element = element("section");
  /** What the row means that was last looked at. */
  doc = element("p", "hint");
  #title = element("h2");
  #files = element("p", "files");
  #hint = element("p", "hint");
  #form = new Form((doc) => setText(this.doc, doc ?? ""));
  #handleTitle = element("h3");
  #handleForm = new Form(() => {});
  #removeHandle = button("Remove point", () => removeHandle(this.#session));
  #earlier = button("Earlier", () => this.#reordering(-1)?.());
  #later = button("Later", () => this.#reordering(1)?.());
  #delete = button("Delete", () => deleteThing(this.#session));
  /** @type {Set<string>} */
  #flipped = new Set();
  #owner = "";
  #session;
  #toolbox;
  #sight;

  /** @param {{ session: Session, toolbox: Toolbox, sight: Sight }} parts */
  constructor({ session, toolbox, sight }) {
    this.#session = session;
    this.#toolbox = toolbox;
    this.#sight = sight;
    const actions = element("div", "actions");
    actions.append(this.#earlier, this.#later, this.#delete, this.#removeHandle);
    this.#handleTitle.ariaLive = "polite";
    this.doc.id = "doc";
    this.element.id = "details";
    this.element.append(this.#title, this.#files, actions, this.#handleTitle);
    this.element.append(this.#handleForm.element, this.#form.element, this.#hint);
  }

  update() {
    const { site, selection } = this.#session;
    const { thing, handle } = selection;
    const { tool } = this.#toolbox;
    const owner = thing ? String(selection.serial) : tool.name;
    if (owner !== this.#owner) this.#turnTo(owner);
    const holder = site && thing ? describeHolder(site.root, thing.path) : undefined;
    setText(this.#title, thing?.title ?? (site ? tool.name : "Nothing to edit"));
    showText(this.#files, holder?.text);
    this.#files.classList.toggle("inherited", holder?.isInherited ?? false);
    this.#form.show(owner, this.#rows());
    showText(this.#handleTitle, handle?.label);
    const coordinates = (handle?.coordinates ?? []).map((it) => this.#coordinateRow(it));
    this.#handleForm.show(`${owner} ${handle?.label}`, coordinates);
    showText(this.#hint, this.#hintText());
    setHidden(this.#removeHandle, !handle?.removal);
    setHidden(this.#earlier, !this.#reordering(-1));
    setHidden(this.#later, !this.#reordering(1));
    setHidden(this.#delete, !thing?.isItem);
    this.#delete.ariaLabel = `Delete ${thing?.title}`;
  }

  /** @param {string} owner */
  #turnTo(owner) {
    this.#owner = owner;
    this.#flipped.clear();
    this.element.scrollTop = 0;
    setText(this.doc, "");
  }

  #rows() {
    const session = this.#session;
    const { site } = session;
    const { thing } = session.selection;
    if (!site) return [];
    if (!thing) return (this.#toolbox.tool.settings?.() ?? []).map((it) => this.#settingRow(it));
    const middle = () => this.#sight.middle();
    const rows = new Rows({ session, site, thing, middle, flipped: this.#flipped }).all();
    return thing.path.length === 0 && site.isGrid ? [partRow(session, site), ...rows] : rows;
  }

  /** @param {number} step */
  #reordering(step) {
    const { thing } = this.#session.selection;
    return thing && reordering(this.#session, thing, step);
  }

  #hintText() {
    const { recipe, site, selection } = this.#session;
    if (!site) return recipe?.problem;
    if (!selection.thing) return this.#toolbox.tool.hint;
    return selection.handles.length > 0 && !selection.handle ? HANDLE_HINT : undefined;
  }

  /** @type {(coordinate: Coordinate) => Row} */
  #coordinateRow({ label, value, change }) {
    const session = this.#session;
    const name = `${label} of ${session.selection.label}`;
    const begin = () => {
      const edit = session.begin(`Set ${name} of ${session.selection.thing?.title}`);
      return {
        propose: (/** @type {Value} */ to) => session.propose(edit, change(Number(to))),
        save: (/** @type {Value} */ to) => session.commit(edit, change(Number(to))),
      };
    };
    const entry = { label: name, value, number: METRES, begin };
    return { key: label, label, entries: [{ ...entry, kind: "number" }] };
  }

  /** @type {(setting: Setting) => Row} */
  #settingRow({ label, value, choices, choice, set }) {
    const session = this.#session;
    /** @param {Value} to */
    const save = (to) => {
      set(typeof to === "number" ? to : String(to));
      session.announce();
    };
    /** @type {Entry} */
    const entry = { kind: "menu", label, value, choices, begin: () => ({ save, propose: save }) };
    if (typeof value === "number") Object.assign(entry, { kind: "number", number: METRES });
    if (choice && PICTURED.includes(choice)) {
      const builtin = session.site?.schema.variantsNamed(choice).filter((it) => !it.contents) ?? [];
      const pick = () => pickVariant(session.server, `Choose a ${label}`, choice, builtin);
      Object.assign(entry, { kind: "picture", pick });
    }
    return { key: label, label, entries: [entry] };
  }
}

/** @type {(root: Node, path: Path) => { text: string, isInherited: boolean }} */
function describeHolder(root, path) {
  const { file, writable } = holderOf(root, path);
  const isInherited = file !== root.file;
  let text = isInherited ? `Inherited from ${file}. Changes go to that file.` : `In ${file}`;
  if (!writable) text = `In ${file}, which is outside the pipeline. Change it in a text editor.`;
  if (file.startsWith("builtin:")) text = `From ${file}. A change copies it into the recipe.`;
  return { text, isInherited };
}
