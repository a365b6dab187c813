// The rows of a form for any value, from the type that the schema gives it.

import { beginRenaming, started } from "../commands.js";
import { insert, move, remove, set } from "../recipe/change.js";
import { find, given, itemsOf, number, text, variantNameOf, word } from "../recipe/node.js";
import { Starter } from "../schema/starter.js";
import { isListed } from "../things/sections.js";
import { PICTURED, pickVariant } from "./swatches.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { ChoiceType, Field, ListType, Slot, TupleType } from "../schema/schema.js" */
/** @import { Session } from "../session.js" */
/** @import { Site } from "../site.js" */
/** @import { Thing } from "../things/thing.js" */
/** @import { Entry, Value } from "./entry.js" */
/** @import { Command, Row } from "./form.js" */
/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {Site} site
 * @property {Thing} thing
 * @property {() => Point} middle That of the view, where new areas go.
 * @property {Set<string>} flipped The lists that are open though they are long, or the reverse.
 */

/** A list of more plain values than this is folded at first. */
const SHORT_LIST = 3;
/** These choices tell what a thing is, so it does not change from one to another. */
const KINDS = ["Recipe", "Layer", "Solid", "Check"];
const HIDDEN = ["version", "extends"];

export class Rows {
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @returns {Row[]} Those of the thing. */
  all() {
    const { site, thing } = this.#context;
    const slot = site.schema.slotAt(site.root, thing.path);
    if (!slot) return [];
    const { type, field } = slot;
    const isKind = type.kind === "choice" && KINDS.includes(type.name);
    const isAlwaysThere = type.kind === "record" && (!field || field.default !== null);
    const own = isKind || isAlwaysThere ? [] : [this.#row(slot, 0)];
    const key = thing.isItem ? thing.path.at(-1) : undefined;
    const naming = typeof key === "string" ? [this.#keyRow(key)] : [];
    return [...naming, ...own, ...this.#inside(slot, 0)];
  }

  /** @type {(slot: Slot, depth: number) => Row[]} */
  #inside(slot, depth) {
    const { type, node, field, path } = slot;
    const hasRows = type.kind === "list" ? this.#isOpen(slot) : type.kind !== "tuple";
    const isThere = given(node) || (type.kind === "record" && field?.default);
    if (!hasRows || !isThere) return [];
    const isHidden = (/** @type {Slot} */ it) =>
      isListed(it) ||
      (path.length === 0 && HIDDEN.includes(String(it.path[0]))) ||
      (depth > 0 && isIdleName(it));
    const children = this.#context.site.schema.children(slot).filter((it) => !isHidden(it));
    return children.flatMap((child) => {
      const row = this.#row(child, depth);
      if (type.kind === "list") row.commands?.push(...this.#itemCommands(child, children.length));
      return [row, ...this.#inside(child, depth + 1)];
    });
  }

  /** @type {(slot: Slot, depth: number) => Row} */
  #row(slot, depth) {
    const { site } = this.#context;
    const { path, type, field, node } = slot;
    const holder = site.schema.slotAt(site.root, path.slice(0, -1))?.type;
    const isOwnRow = path.length === this.#context.thing.path.length;
    const rank = holder?.kind === "list" && !isOwnRow ? `${Number(path.at(-1)) + 1}` : undefined;
    const label =
      field?.name ?? rank ?? (isOwnRow ? "kind" : type.kind === "list" ? "items" : "value");
    const count = type.kind === "list" ? ` (${itemsOf(node).length})` : "";
    return {
      key: JSON.stringify([path.slice(this.#context.thing.path.length), this.#holderName(slot)]),
      label: label + count,
      depth,
      doc: docOf(slot, site.schema.variantIn(slot)?.doc),
      entries: this.#entries(slot),
      commands: this.#commands(slot),
    };
  }

  /** @type {(slot: Slot) => string | undefined} Another variant has its fields in another order. */
  #holderName({ path }) {
    return find(this.#context.site.root, path.slice(0, -1))?.name;
  }

  /** @type {(name: string) => Row} That of a map's entry. */
  #keyRow(name) {
    const { session, thing } = this.#context;
    const begin = () => {
      const rename = beginRenaming(session, thing);
      return { save: (/** @type {Value} */ to) => rename(String(to)) };
    };
    const entries = [/** @type {const} */ ({ kind: "text", label: "key", value: name, begin })];
    return { key: "key", label: "name", doc: "What `Named` calls it.", entries };
  }

  /** @type {(slot: Slot) => string} Its path from the thing, such as "area radius". */
  #nameOf({ path, field }) {
    const { site, thing } = this.#context;
    const words = path.flatMap((step, depth) => {
      if (depth < thing.path.length) return [];
      if (typeof step === "string") return [step];
      return find(site.root, path.slice(0, depth))?.list ? [String(step + 1)] : ["of"];
    });
    const name = words.join(" ").replace(/\bof /g, "").replace(/\bof$/, "value");
    return name || (field?.name ?? "kind");
  }

  /** @type {(slot: Slot) => Entry[]} */
  #entries(slot) {
    const { type, field } = slot;
    const node = given(slot.node);
    /** @type {(make: (value: Value) => Node | Promise<Node | undefined> | undefined) => Omit<Entry, "kind">} */
    const common = (make) => ({
      label: this.#nameOf(slot),
      value: node?.number ?? node?.text ?? variantNameOf(node),
      fallback: fallbackOf(field),
      begin: () => this.#saver(slot, make),
    });
    switch (type.kind) {
      case "number":
        return [{ ...common((value) => number(Number(value))), kind: "number", number: type }];
      case "flag": {
        const value = (node?.word ?? field?.default) === "true";
        const make = (/** @type {Value} */ it) =>
          String(it) === field?.default ? undefined : word(Boolean(it));
        return [{ ...common(make), kind: "flag", value }];
      }
      case "text":
        return [
          this.#textEntry(
            slot,
            common((value) => text(String(value))),
          ),
        ];
      case "tuple":
        return this.#tupleEntries(slot, type);
      case "choice":
        return [
          this.#choiceEntry(
            type,
            common((name) => this.#variant(slot, String(name))),
          ),
        ];
      case "record": {
        const make = (/** @type {Value} */ isOn) =>
          isOn ? this.#start((starter) => starter.value(type)) : undefined;
        const isOptional = field && !field.is_required;
        return isOptional ? [{ ...common(make), kind: "flag", value: node !== undefined }] : [];
      }
      default:
        return [];
    }
  }

  /** @type {(slot: Slot, entry: Omit<Entry, "kind">) => Entry} */
  #textEntry({ path, type, field }, entry) {
    const { session, site, thing } = this.#context;
    if (type.kind === "text" && type.refers_to.length > 0) {
      return { ...entry, kind: "menu", choices: site.schema.namesIn(site.root, type.refers_to) };
    }
    const isName = field?.name === "name" && path.length === 3 && thing.path.length === 2;
    const begin = () => {
      const [rename, { save }] = [beginRenaming(session, thing), entry.begin()];
      return { save: (/** @type {Value} */ to) => (to === undefined ? save(to) : rename(`${to}`)) };
    };
    return { ...entry, kind: "text", begin: isName ? begin : entry.begin };
  }

  /** @type {(type: ChoiceType, entry: Omit<Entry, "kind">) => Entry} */
  #choiceEntry(type, entry) {
    const { session, site } = this.#context;
    const variants = site.schema.variantsOf(type);
    const choices = variants.map(({ name }) => name);
    if (!PICTURED.includes(type.name)) return { ...entry, kind: "menu", choices };
    const title = `Choose a ${type.name.toLowerCase()}`;
    const pick = () => pickVariant(session.server, title, type.name, variants);
    return { ...entry, kind: "picture", pick };
  }

  /** @type {(slot: Slot, type: TupleType) => Entry[]} */
  #tupleEntries(slot, type) {
    const { site, middle } = this.#context;
    const label = this.#nameOf(slot);
    const written = itemsOf(given(slot.node));
    const defaults = slot.field?.default?.slice(1, -1).split(", ");
    const fallback = fallbackOf(slot.field);
    if (type.role === "color") {
      const hex = written.map((part) => (part.number ?? 0).toString(16).padStart(2, "0")).join("");
      const bytes = (/** @type {Value} */ it) => String(it).match(/\w\w/g) ?? [];
      const begin = () =>
        this.#saver(slot, (it) => ({ tuple: bytes(it).map((byte) => number(parseInt(byte, 16))) }));
      return [{ kind: "color", label, value: hex ? `#${hex}` : undefined, fallback, begin }];
    }
    const others = () => {
      if (written.length > 0) return written;
      return defaults?.map(Number).map(number) ?? itemsOf(new Starter(site, middle()).value(type));
    };
    return type.items.map((item, index) => {
      const choices = site.schema.variantsOf(item).map(({ name }) => name);
      const part = (/** @type {Value} */ it) =>
        typeof it === "number" ? number(it) : word(`${it}`);
      return {
        kind: item.kind === "number" ? "number" : "menu",
        label: `${label} ${type.parts[index]}`,
        value: written[index]?.number ?? written[index]?.word,
        fallback: defaults?.[index] ?? (fallback === undefined ? undefined : type.parts[index]),
        number: item.kind === "number" ? item : undefined,
        choices,
        begin: () => this.#saver(slot, (it) => ({ tuple: others().with(index, part(it)) })),
      };
    });
  }

  /** @type {(slot: Slot, name: string) => Promise<Node | undefined> | Node | undefined} */
  #variant(slot, name) {
    if (name === variantNameOf(slot.node)) return slot.node;
    const variant = this.#context.site.schema.variantsOf(slot.type).find((it) => it.name === name);
    return variant && this.#start((starter) => starter.successor(slot, variant));
  }

  /** @param {(starter: Starter) => Node} make */
  #start(make) {
    return started(this.#context.site, this.#context.middle(), make);
  }

  /**
   * `make` gives nothing to leave the value out, and a promise of nothing to leave it as it is.
   * @param {Slot} slot
   * @param {(value: Value) => Node | Promise<Node | undefined> | undefined} make
   */
  #saver(slot, make) {
    const { session, thing } = this.#context;
    const edit = session.begin(`Set ${this.#nameOf(slot)} of ${thing.title}`);
    return {
      /** @param {Value} value */
      propose: (value) => {
        session.propose(edit, this.#setting(slot, /** @type {Node} */ (make(value))));
      },
      /** @param {Value} value */
      save: async (value) => {
        const made = value === undefined ? undefined : make(value);
        const node = made instanceof Promise ? ((await made) ?? slot.node) : made;
        session.commit(edit, node === slot.node ? [] : this.#setting(slot, node));
      },
    };
  }

  /** @type {(slot: Slot, node: Node | undefined) => Change[]} */
  #setting({ path, field }, node) {
    if (!node) return [remove(path)];
    const rivals = (field?.replaces ?? []).map((name) => [...path.slice(0, -1), name]);
    const written = rivals.filter((rival) => find(this.#context.site.root, rival));
    return [set(path, node), ...written.map(remove)];
  }

  /** @type {(slot: Slot) => Command[]} */
  #commands(slot) {
    const { path, type, field, node } = slot;
    const name = this.#nameOf(slot);
    const commands = type.kind === "list" ? this.#listCommands(slot, type) : [];
    if (field?.name === "seed") {
      const shuffled = () => [set(path, number(Math.floor(Math.random() * 10_000)))];
      commands.push(this.#command("⟳", `Shuffle ${name}`, shuffled));
    }
    const hasOwnSwitch = type.kind === "flag" || type.kind === "record";
    if (node && field && !field.is_required && !hasOwnSwitch) {
      commands.push(this.#command("×", `Reset ${name}`, () => [remove(path)]));
    }
    return commands;
  }

  /** @type {(slot: Slot, type: ListType) => Command[]} */
  #listCommands(slot, type) {
    const { session, flipped } = this.#context;
    const name = this.#nameOf(slot);
    const items = itemsOf(slot.node);
    const adding = async () => {
      if (!given(slot.node) && type.fewest > 0) {
        const whole = await this.#start((starter) => starter.value(type));
        return whole ? this.#setting(slot, whole) : [];
      }
      // A row of heights is as long as the last, and one more height starts as the last is.
      const isCopied = type.item.kind === "list" || type.item.kind === "number";
      const copy = isCopied ? items.at(-1) : undefined;
      const item = copy ?? (await this.#start((it) => it.item(type.item, items.length)));
      return item ? [insert(slot.path, item)] : [];
    };
    const flip = () => {
      if (!flipped.delete(name)) flipped.add(name);
      session.announce();
    };
    const fold = { symbol: this.#isOpen(slot) ? "▾" : "▸", label: `Fold ${name}`, act: flip };
    return [...(items.length > 0 ? [fold] : []), this.#command("+", `Add to ${name}`, adding)];
  }

  /** @type {(item: Slot, count: number) => Command[]} */
  #itemCommands(item, count) {
    const { path } = item;
    const name = this.#nameOf(item);
    const index = Number(path.at(-1));
    const raising = this.#command("↑", `Move ${name} up`, () => [move(path, index - 1)]);
    const removal = this.#command("×", `Remove ${name}`, () => [remove(path)]);
    return index > 0 && count > 1 ? [raising, removal] : [removal];
  }

  /** @type {(symbol: string, label: string, changes: () => Change[] | Promise<Change[]>) => Command} */
  #command(symbol, label, changes) {
    const { session, thing } = this.#context;
    const act = async () =>
      session.commit(session.begin(`${label} of ${thing.title}`), await changes());
    return { symbol, label, act };
  }

  /** @param {Slot} slot */
  #isOpen(slot) {
    const { type, node } = slot;
    const item = type.kind === "list" ? type.item.kind : undefined;
    const isPlain = item !== "choice" && item !== "record";
    const isLong = item === "list" || (isPlain && itemsOf(node).length > SHORT_LIST);
    return isLong === this.#context.flipped.has(this.#nameOf(slot));
  }
}

/** @type {(slot: Slot) => boolean} Only an item of a list has a use for a name of its own. */
const isIdleName = ({ field, type, node }) =>
  field?.name === "name" && !node && type.kind === "text" && type.refers_to.length === 0;

/** @type {(field: Field | undefined) => string | undefined} Nothing if it cannot be left out. */
function fallbackOf(field) {
  if (!field || field.is_required) return undefined;
  return field.default ?? field.unset?.replaceAll("`", "") ?? "none";
}

/** @type {(slot: Slot, ofVariant: string | undefined) => string} */
function docOf({ type, field }, ofVariant) {
  const part = type.kind === "tuple" ? type.items[0] : type;
  const [least, most] = (part.kind === "number" && part.range) || [];
  const range = Math.abs(most ?? Infinity) < 1e7 ? `From ${least} to ${most}.` : undefined;
  const fallback = field?.default ?? field?.unset;
  const facts = [field?.doc, ofVariant, range, fallback && `Default: ${fallback}.`];
  return facts.filter(Boolean).join(" ");
}
