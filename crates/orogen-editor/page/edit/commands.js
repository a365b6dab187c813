// What can be done to a thing as a whole: adding, renaming, reordering and deleting it.

import { ask } from "./panel/dialog.js";
import { insert, move, remove, set } from "./recipe/change.js";
import { entriesAt, holderOf, text } from "./recipe/node.js";
import { messageOf } from "./recipe/server.js";
import { nameOf } from "./schema/schema.js";
import { Starter } from "./schema/starter.js";
import { adding } from "./things/addition.js";
import { nounFor } from "./things/sections.js";

/** @import { Point } from "./plane.js" */
/** @import { Node } from "./recipe/node.js" */
/** @import { Consequences } from "./recipe/server.js" */
/** @import { Slot, Variant } from "./schema/schema.js" */
/** @import { Session } from "./session.js" */
/** @import { Site } from "./site.js" */
/** @import { Thing } from "./things/thing.js" */

/**
 * A new value, with the paths in it asked for. Nothing if the designer gives none.
 * @type {(site: Site, middle: Point, make: (starter: Starter) => Node) => Promise<Node | undefined>}
 */
export async function started(site, middle, make) {
  const starter = new Starter(site, middle);
  const value = make(starter);
  for (const blank of starter.blanks) {
    const answer = await ask({
      title: "Which file?",
      lines: ["Give its path from the folder of the recipe."],
      input: "Path",
      buttons: ["Use this file"],
    });
    if (!answer?.value) return undefined;
    blank.text = answer.value;
  }
  return value;
}

/** @type {(session: Session, list: Slot, middle: Point, variant?: Variant) => Promise<void>} */
export async function addThing(session, { path, type }, middle, variant) {
  const { site } = session;
  if (!site || (type.kind !== "list" && type.kind !== "map")) return;
  const noun = nounFor(path);
  const edit = session.begin(`Add ${variant && type.kind === "list" ? variant.name : noun}`);
  const make = (/** @type {Starter} */ it) => (variant ? it.variant(variant) : it.value(type.item));
  const item = await started(site, middle, make);
  if (!item) return;
  const entry = [...path, site.freeName(noun)];
  const addition =
    type.kind === "map"
      ? { changes: [set(entry, item)], path: entry }
      : adding(site.root, { list: path, item });
  session.commit(edit, addition.changes);
  session.selection.choose(addition.path);
}

/** @type {(session: Session, thing: Thing) => (name: string) => void} Called as typing begins. */
export function beginRenaming(session, { path, title }) {
  const edit = session.begin(`Rename ${title}`);
  const isInMap = typeof path.at(-1) === "string";
  return (name) => {
    edit.refactoring = { path, name };
    session.commit(edit, isInMap ? [] : [set([...path, "name"], text(name))]);
  };
}

/** @type {(session: Session, thing: Thing, step: number) => (() => void) | undefined} If it can. */
export function reordering(session, { path, title }, step) {
  const index = path.at(-1);
  const count = session.site ? entriesAt(session.site.root, path.slice(0, -1)).length : 0;
  if (typeof index !== "number" || index + step < 0 || index + step >= count) return undefined;
  return () => {
    session.commit(session.begin(`Reorder ${title}`), [move(path, index + step)]);
    session.selection.choose([...path.slice(0, -1), index + step]);
  };
}

/** @param {Session} session Where others use the selected thing, it asks what becomes of them. */
export async function deleteThing(session) {
  const { site, recipe } = session;
  const { thing } = session.selection;
  const slot = thing && site?.schema.slotAt(site.root, thing.path);
  if (!thing?.isItem || !site || !slot || !recipe) return;
  const { path, title } = thing;
  const edit = session.begin(`Delete ${title}`);
  const isKnownByName = path.length === 2 && nameOf(slot) !== undefined;
  if (!isKnownByName) return session.commit(edit, [remove(path)]);

  const consequences = await recipe.consequences(path).catch((error) => {
    session.notify(`Cannot tell what uses ${title}.\n${messageOf(error)}`, "error");
  });
  const way = consequences && (await chooseWay(site, slot, title, consequences));
  if (!way) return;
  if (way.isDropped) return session.commit(edit, [insert(["drop"], text(dropEntry(slot)))]);
  edit.refactoring = { path, instead: way.instead };
  session.commit(edit, [remove(path)]);
}

/** @type {(slot: Slot) => string} */
const dropEntry = (slot) => `${slot.path[0]}.${nameOf(slot)}`;

/**
 * @type {(site: Site, slot: Slot, title: string, consequences: Consequences) =>
 *   Promise<{ isDropped?: boolean, instead?: string } | undefined>}
 */
async function chooseWay(site, slot, title, { dependents, terrains }) {
  if (dependents.length === 0 && terrains.length === 0) return {};
  const namespace = site.schema.namespaceOf(site.root, slot);
  const others = site.schema.namesIn(site.root, namespace ? [namespace] : []);
  const choices = dependents.length > 0 ? others.filter((it) => it !== nameOf(slot)) : [];
  const isInherited = holderOf(site.root, slot.path).file !== site.root.file;
  const ways = {
    instead: choices.length > 0 && "Use that instead",
    here: isInherited && dependents.length === 0 && "Leave it out of this terrain only",
    all: dependents.length > 0 ? "Delete them too" : "Delete it everywhere",
  };
  const answer = await ask({
    title: `Delete ${title}?`,
    lines: [
      ...(terrains.length > 0 ? [`These terrains have it too: ${terrains.join(", ")}.`] : []),
      ...(dependents.length > 0 ? ["These depend on it:"] : []),
    ],
    items: dependents.map(
      ({ terrain, description, count }) =>
        `${count > 1 ? `${count} times ` : ""}${description}, in ${terrain}`,
    ),
    input: choices.length > 0 ? "In its place" : undefined,
    choices,
    buttons: Object.values(ways).filter((way) => way !== false),
  });
  if (!answer) return undefined;
  return answer.button === ways.instead
    ? { instead: answer.value }
    : { isDropped: answer.button === ways.here };
}

/** @param {Session} session */
export function removeHandle(session) {
  const { thing, handle } = session.selection;
  if (!handle?.removal) {
    return session.notify(`${thing?.title} cannot do without “${handle?.label}”.`);
  }
  session.selection.chooseHandle(undefined);
  session.commit(session.begin(`Remove a point of ${thing?.title}`), handle.removal());
}
