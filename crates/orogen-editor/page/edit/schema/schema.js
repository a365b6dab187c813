// What a recipe can say, as the server describes it. `orogen-schema` has the same types in Rust.

import { childOf, entriesAt, labelOf, variantNameOf } from "../recipe/node.js";

/** @import { Node, Path } from "../recipe/node.js" */
/**
 * @typedef {object} NumberType
 * @property {"number"} kind
 * @property {boolean} is_whole
 * @property {string | null} [unit]
 * @property {[number, number] | null} [range]
 * @property {"elevation" | "rise" | null} [role]
 * @property {number | null} [example]
 */
/**
 * @typedef {{ kind: "text", declares: string | null, refers_to: string[], is_path: boolean }} TextType
 * @typedef {{ kind: "tuple", items: Type[], parts: string[], role: string | null }} TupleType
 * @typedef {{ kind: "list", item: Type, fewest: number }} ListType
 * @typedef {{ kind: "choice", name: string, index: number }} ChoiceType
 * @typedef {NumberType | TextType | TupleType | ListType | ChoiceType
 *   | { kind: "flag" }
 *   | { kind: "map", item: Type, keys: string }
 *   | { kind: "record", fields: Field[] }} Type
 */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} doc
 * @property {Type} value
 * @property {boolean} is_required
 * @property {boolean} is_suggested
 * @property {string[]} replaces
 * @property {string | null} default In RON.
 * @property {string | null} unset In words.
 */
/** @typedef {{ name: string, doc: string, contents: Type | null }} Variant */
/** @typedef {{ root: Type, choices: Variant[][], parts: string[] }} Description */
/** @typedef {{ path: Path, node?: Node, type: Type, field?: Field }} Slot A place for a value. */

export class Schema {
  #description;

  /** @param {Description} description */
  constructor(description) {
    this.#description = description;
    /** The built-in parts, as `extends` names them. */
    this.parts = description.parts;
  }

  /** @type {(root: Node) => Slot} */
  rootOf(root) {
    return { path: [], node: root, type: this.#description.root };
  }

  /** @type {(root: Node, path: Path) => Slot | undefined} It need not be filled. */
  slotAt(root, path) {
    /** @type {Slot | undefined} */
    let slot = this.rootOf(root);
    for (const step of path) slot = slot && this.child(slot, step);
    return slot;
  }

  /** @type {(type: Type) => Variant[]} */
  variantsOf(type) {
    return type.kind === "choice" ? this.#description.choices[type.index] : [];
  }

  /** @type {(choice: string) => Variant[]} Those of the choice that has this name. */
  variantsNamed(choice) {
    const contents = this.#description.choices.flat().map((variant) => variant.contents);
    const types = contents.flatMap((it) => (it?.kind === "record" ? it.fields : []));
    const found = types.find(({ value }) => value.kind === "choice" && value.name === choice);
    return found ? this.variantsOf(found.value) : [];
  }

  /** @type {(slot: Slot) => Variant | undefined} */
  variantIn({ type, node }) {
    return this.variantsOf(type).find(({ name }) => name === variantNameOf(node));
  }

  /** @type {(slot: Slot) => Field[]} Those of a record, or of the variant that is chosen. */
  fieldsOf(slot) {
    const type = this.variantIn(slot)?.contents ?? slot.type;
    return type.kind === "record" ? type.fields : [];
  }

  /** @type {(slot: Slot) => Slot[]} Every field, or else the items that it has. */
  children(slot) {
    const fields = this.fieldsOf(slot).map(({ name }) => name);
    const written = entriesAt(slot.node ?? {}, []).map(({ path }) => path[0]);
    return (fields.length > 0 ? fields : written).flatMap((step) => this.child(slot, step) ?? []);
  }

  /** @type {(slot: Slot, step: string | number) => Slot | undefined} */
  child(slot, step) {
    const field = this.fieldsOf(slot).find(({ name }) => name === step);
    const type = field?.value ?? this.#itemType(slot, step);
    return type && { path: [...slot.path, step], node: childOf(slot.node, step), type, field };
  }

  /** @type {(root: Node, namespaces: string[]) => string[]} The names that can be referred to. */
  namesIn(root, namespaces) {
    const lists = this.children(this.rootOf(root)).filter(({ path }) => path[0] !== "paint");
    const items = lists.flatMap((list) => this.children(list));
    const named = items.filter((item) => namespaces.includes(this.namespaceOf(root, item) ?? ""));
    return [...new Set(named.flatMap((item) => nameOf(item) ?? []))];
  }

  /** @type {(root: Node, item: Slot) => string | undefined} That in which others refer to it. */
  namespaceOf(root, item) {
    const holder = this.slotAt(root, item.path.slice(0, -1))?.type;
    if (holder?.kind === "map") return holder.keys;
    const name = this.child(item, "name")?.type;
    return (name?.kind === "text" && name.declares) || undefined;
  }

  /** @type {(slot: Slot, step: string | number) => Type | undefined} */
  #itemType(slot, step) {
    const { type } = slot;
    if (type.kind === "list" || type.kind === "map") return type.item;
    if (type.kind === "tuple") return type.items[Number(step)];
    const contents = this.variantIn(slot)?.contents;
    return step === 0 && contents && contents.kind !== "record" ? contents : undefined;
  }
}

/** @type {(item: Slot) => string | undefined} Its key in a map, or else its `name`. */
export function nameOf({ path, node, field }) {
  const step = path.at(-1);
  return typeof step === "string" && !field ? step : labelOf(node);
}
