// New values of any type, which suit the terrain and lie where the designer is looking.

import { clamp, plus, turned } from "../plane.js";
import { call, given, list, membersOf, number, record, text, word } from "../recipe/node.js";

/** @import { Point } from "../plane.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { ChoiceType, Field, NumberType, Slot, TextType, TupleType } from "./schema.js" */
/** @import { Type, Variant } from "./schema.js" */

/** Shares of the terrain's longer side. */
const LENGTH = 1 / 25;
const RISE = 1 / 100;
/** The degrees between the places of one new thing, around its middle. */
const SPREAD = 130;

/** Makes one new value. Its places and its heights differ from each other. */
export class Starter {
  /** @type {Node[]} The paths in it, which only the designer knows. */
  blanks = [];
  #places = 0;
  #heights = 0;
  #site;
  #middle;

  /**
   * @param {Site} site
   * @param {Point} middle
   */
  constructor(site, middle) {
    this.#site = site;
    this.#middle = middle;
  }

  /** @type {(type: Type) => Node} */
  value(type) {
    switch (type.kind) {
      case "number":
        return number(this.#number(type));
      case "flag":
        return word(true);
      case "text":
        return this.#text(type);
      case "tuple":
        return this.#tuple(type);
      case "list":
        return list(Array.from({ length: type.fewest }, (_, index) => this.item(type.item, index)));
      case "map":
        return { map: {} };
      case "record":
        return { fields: this.#fields(type.fields) };
      case "choice":
        return this.variant(this.#site.schema.variantsOf(type)[0]);
    }
  }

  /** @type {(type: Type, index: number) => Node} For that place in a list. */
  item(type, index) {
    const item = this.value(type);
    // All but the first style of a `Mix` lie only where their masks are.
    const isOverlay = type.kind === "choice" && type.name === "Landscape" && index > 0;
    const mask = this.#site.schema.child({ path: [], node: item, type }, "mask");
    if (!isOverlay || !mask) return item;
    return { ...item, fields: { ...item.fields, mask: this.value(mask.type) } };
  }

  /** @type {(variant: Variant) => Node} */
  variant({ name, contents }) {
    if (!contents) return word(name);
    if (contents.kind === "record") return record(name, this.#fields(contents.fields));
    return call(name, this.value(contents));
  }

  /**
   * A variant in place of the one in a slot. It encloses that if it can, as `Not` does a mask, or
   * else keeps the fields that both have.
   * @type {(slot: Slot, variant: Variant) => Node}
   */
  successor(slot, variant) {
    const { name, contents } = variant;
    const old = given(slot.node);
    /** @type {(type?: Type | null) => boolean} */
    const isOwnType = (type) =>
      type?.kind === "choice" && type.index === /** @type {ChoiceType} */ (slot.type).index;
    if (old && isOwnType(contents)) return call(name, old);
    if (old && contents?.kind === "list" && isOwnType(contents.item))
      return call(name, list([old]));
    const fresh = this.variant(variant);
    if (contents?.kind !== "record") return fresh;
    const oldFields = this.#site.schema.fieldsOf(slot);
    /** @param {Field} field */
    const isShared = ({ name, value }) =>
      Object.hasOwn(membersOf(old), name) &&
      oldFields.some(
        (it) => it.name === name && JSON.stringify(it.value) === JSON.stringify(value),
      );
    const kept = contents.fields.filter(isShared).map(({ name }) => [name, membersOf(old)[name]]);
    return record(name, { ...fresh.fields, ...Object.fromEntries(kept) });
  }

  /** @type {(fields: Field[]) => Record<string, Node>} */
  #fields(fields) {
    const needed = fields.filter((field) => field.is_required || field.is_suggested);
    return Object.fromEntries(needed.map((field) => [field.name, this.#field(field)]));
  }

  /** @param {Field} field */
  #field({ name, value }) {
    const isOnlyPlace = value.kind === "tuple" && (name === "center" || name === "at");
    if (isOnlyPlace) return this.#position(value, this.#middle);
    const isOwnName = name === "name" && value.kind === "text" && value.refers_to.length === 0;
    return isOwnName ? text(this.#site.freeName(value.declares ?? "thing")) : this.value(value);
  }

  /** @type {(type: NumberType, factor?: number) => number} */
  #number({ example, role, unit, range, is_whole }, factor = 1) {
    const site = this.#site;
    if (typeof example === "number") return example;
    let value = unit === "°" ? 0 : Number(!is_whole || Boolean(range?.[0]));
    if (unit === "m") value = factor * site.lengthFor(role === "rise" ? RISE : LENGTH);
    if (role === "elevation") {
      const rise = this.#heights++ * site.lengthFor(RISE);
      value = Math.round(site.heightAt(this.#middle)) + rise;
    }
    return range ? clamp(value, ...range) : value;
  }

  /** @param {TextType} type */
  #text({ refers_to }) {
    const [known] = this.#site.schema.namesIn(this.#site.root, refers_to);
    const made = text(known ?? "");
    if (refers_to.length === 0) this.blanks.push(made);
    return made;
  }

  /** @param {TupleType} type */
  #tuple(type) {
    if (type.role === "color") return { tuple: [128, 128, 128].map(number) };
    if (type.role === "position") {
      const offset = turned([this.#site.lengthFor(LENGTH), 0], SPREAD * this.#places++);
      return this.#position(type, plus(this.#middle, offset));
    }
    const isRange = type.parts[0] !== "x" || type.parts[1] === "y";
    /** @type {(item: Type, index: number) => Node} */
    const part = (item, index) =>
      item.kind === "number"
        ? number(this.#number(item, isRange ? 1 + index + this.#places++ : 1))
        : this.value(item);
    return { tuple: type.items.map(part) };
  }

  /** @type {(type: TupleType, near: Point) => Node} */
  #position({ items }, near) {
    const site = this.#site;
    const [x, z] = site.round(site.confine(near));
    const height = site.roundHeight(site.heightAt(this.#middle));
    return { tuple: (items.length === 2 ? [x, z] : [x, height, z]).map(number) };
  }
}
