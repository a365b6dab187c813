// The list of terrains.

import { addressOf } from "./address.js";
import { KeyedList, byId, element } from "./dom.js";
import { readMessage } from "../net/message.js";

/** @import { Board, State } from "../net/news.js" */

const TITLES = {
  building: "Building",
  error: "Has an error",
  warning: "Has a warning",
  unbuilt: "Not built",
  current: "Up to date",
};

const links = new KeyedList(byId("terrains"), createLink);

/**
 * @param {Board} board
 * @param {string | undefined} chosen
 */
export function showTerrains({ terrains }, chosen) {
  const names = Object.keys(terrains);
  for (const [index, link] of links.update(names).entries()) {
    const status = statusOf(terrains[names[index]]);
    link.className = status;
    link.title = TITLES[status];
    link.ariaCurrent = names[index] === chosen ? "page" : null;
  }
}

/** @param {string} name */
function createLink(name) {
  const link = element("a", "", name);
  link.href = addressOf(name);
  return link;
}

/** @param {State} state */
function statusOf({ progress, messages, manifest }) {
  if (progress !== null) return "building";
  if (messages.some((text) => readMessage(text).severity === "error")) return "error";
  if (messages.length > 0) return "warning";
  return manifest === null ? "unbuilt" : "current";
}
