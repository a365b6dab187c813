// The numbers of the selected thing and handle, or the settings of the tool in hand.

import { element, setHidden, setText, showText } from "../../panel/dom.js";
import { holderOf } from "../recipe/node.js";
import { METRES } from "../things/thing.js";
import { removeHandle, removeThing } from "../tools/select.js";
import { button } from "./button.js";
import { Form } from "./form.js";

/** @import { Node, Path } from "../recipe/node.js" */
/** @import { Session } from "../session.js" */
/** @import { Field } from "../things/thing.js" */
/** @import { Setting } from "../tools/tool.js" */
/** @import { Toolbox } from "../tools/toolbox.js" */
/** @import { Row } from "./form.js" */

const HANDLE_HINT = "Drag a handle, or pick one with Page Down and move it with the arrow keys.";

export class Details {
  element = element("section");
  #title = element("h2");
  #files = element("p", "files");
  #hint = element("p", "hint");
  #form = new Form();
  #handleTitle = element("h3");
  #handleForm = new Form();
  #removeHandle = button("Remove point", () => removeHandle(this.#session));
  #removeThing = button("", () => removeThing(this.#session));
  #session;
  #toolbox;

  /**
   * @param {Session} session
   * @param {Toolbox} toolbox
   */
  constructor(session, toolbox) {
    this.#session = session;
    this.#toolbox = toolbox;
    const actions = element("div", "actions");
    actions.append(this.#removeHandle, this.#removeThing);
    this.#handleTitle.ariaLive = "polite";
    this.element.id = "details";
    this.element.append(this.#title, this.#files, this.#form.element);
    this.element.append(this.#handleTitle, this.#handleForm.element, this.#hint, actions);
  }

  update() {
    const { site, selection } = this.#session;
    const { thing, handle } = selection;
    const { tool } = this.#toolbox;
    const settings = (tool.settings?.() ?? []).map((setting) => this.#settingRow(setting));
    const holders = site ? holdersOf(site.root, thing?.paths ?? tool.targets?.() ?? []) : [];
    setText(this.#title, thing?.title ?? (site ? tool.name : "Nothing to edit"));
    showText(this.#files, holders.map(describeHolder).join("\n"));
    this.#files.classList.toggle(
      "inherited",
      holders.some(({ isOwn }) => !isOwn),
    );
    const owner = thing ? String(selection.serial) : tool.name;
    this.#form.show(owner, thing ? this.#fieldRows(thing.fields) : settings);
    showText(this.#handleTitle, handle?.label);
    this.#handleForm.show(`${owner} ${handle?.label}`, this.#fieldRows(handle?.fields ?? []));
    showText(this.#hint, this.#hintText());
    setHidden(this.#removeHandle, !handle?.removal);
    setText(this.#removeThing, `Delete ${thing?.title}`);
    setHidden(this.#removeThing, !thing?.removal);
  }

  #hintText() {
    const { recipe, site, selection } = this.#session;
    if (!site) return recipe?.root ? "Only a Grid is edited here." : recipe?.problem;
    if (!selection.thing) return this.#toolbox.tool.hint;
    return selection.handles.length > 0 && !selection.handle ? HANDLE_HINT : undefined;
  }

  /** @type {(fields: Field[]) => Row[]} */
  #fieldRows(fields) {
    const session = this.#session;
    return fields.map((field) => ({
      ...field,
      begin() {
        const edit = session.begin(`Set ${field.label} of ${session.selection.thing?.title}`);
        return (value) => session.commit(edit, field.change(value));
      },
    }));
  }

  /** @type {(setting: Setting) => Row} */
  #settingRow(setting) {
    return {
      ...setting,
      unit: setting.choices ? "" : METRES,
      begin: () => (value) => {
        setting.set(typeof value === "number" ? value : String(value));
        this.#session.announce();
      },
    };
  }
}

/** @typedef {{ file: string, writable: boolean, isOwn: boolean }} Holder */

/** @type {(root: Node, paths: Path[]) => Holder[]} Each file once. */
function holdersOf(root, paths) {
  const holders = paths.map((path) => holderOf(root, path));
  const byFile = new Map(holders.map((holder) => [holder.file, holder]));
  return [...byFile.values()].map((holder) => ({ ...holder, isOwn: holder.file === root.file }));
}

/** @type {(holder: Holder) => string} */
function describeHolder({ file, writable, isOwn }) {
  if (file.startsWith("builtin:")) return `From ${file}. A change copies it into the recipe.`;
  if (!writable) return `In ${file}, which is outside the pipeline. Change it in a text editor.`;
  return isOwn ? `In ${file}` : `Inherited from ${file}. Changes go to that file.`;
}
