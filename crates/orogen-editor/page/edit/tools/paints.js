// The brushes that add to `paint`: materials, scatter and cover, and the eraser.

import { insert } from "../recipe/change.js";
import { call, number, text, word } from "../recipe/node.js";
import { scatterRule } from "./drawings/settlement.js";

/** @import { Change } from "../recipe/change.js" */
/** @import { Node } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Effect } from "./effects.js" */
/** @import { Setting } from "./tool.js" */
/** @typedef {Record<string, Node>} Ink The fields of a stroke that say what it paints. */

const NEW_SCATTER = "New scatter";
const NEW_COVER = "New cover";

/** @type {(site: Site, field: string) => [string, Ink][]} Each with its label. */
function inksOf({ schema, root }, field) {
  const label = (/** @type {string} */ name) =>
    field === "material" ? name : `${name} (${field})`;
  return schema.namesIn(root, [field]).map((name) => [label(name), { [field]: text(name) }]);
}

/** @type {(site: Site) => Map<string, Ink>} */
const rulesOf = (site) => new Map([...inksOf(site, "scatter"), ...inksOf(site, "cover")]);

/** @type {(inks: Ink[], strokes: Record<string, Node>[]) => Change[]} */
const painting = (inks, strokes) =>
  inks.flatMap((ink) => strokes.map((it) => insert(["paint"], { fields: { ...ink, ...it } })));

/** A choice that falls back on the last one when what was chosen is gone. */
class Menu {
  chosen = "";

  /** @param {string[]} choices */
  among(choices) {
    return choices.includes(this.chosen) ? this.chosen : (choices.at(-1) ?? "");
  }

  /** @type {(label: string, choices: string[]) => Setting} */
  setting(label, choices) {
    return { label, choices, value: this.among(choices), set: (it) => (this.chosen = String(it)) };
  }
}

/** @returns {Effect} */
export function paint() {
  const menu = new Menu();
  /** @param {Site} site */
  const materials = ({ schema, root }) => schema.namesIn(root, ["material"]);
  return {
    name: "Paint",
    isPaint: true,
    settings: (site) => [menu.setting("material", materials(site))],
    obstacle: (site) =>
      materials(site).length < 2 ? "To paint, first add two materials in the list." : undefined,
    changes: (site, strokes) =>
      painting([{ material: text(menu.among(materials(site))) }], strokes),
  };
}

/** @returns {Effect} A new rule stands only where it is planted. */
export function plant() {
  const menu = new Menu();
  /** @type {Record<string, string>} */
  const models = { [NEW_SCATTER]: "Broadleaf", [NEW_COVER]: "Tuft" };
  /** @param {Site} site */
  const choicesIn = (site) => [...rulesOf(site).keys(), NEW_COVER, NEW_SCATTER];
  /** @param {Site} site */
  const newRule = (site) => {
    const choice = menu.among(choicesIn(site));
    if (rulesOf(site).has(choice)) return undefined;
    const model = models[choice];
    return {
      choice,
      model,
      list: choice === NEW_COVER ? "cover" : "scatter",
      name: site.freeName(model),
    };
  };
  return {
    name: "Plant",
    isPaint: true,
    settings(site) {
      const rule = newRule(site);
      const own = menu.setting("rule", choicesIn(site));
      if (!rule) return [own];
      const set = (/** @type {string | number} */ name) => (models[rule.choice] = String(name));
      return [own, { label: "model", choice: "Model", value: rule.model, set }];
    },
    changes(site, strokes) {
      const rule = newRule(site);
      if (!rule) return painting([rulesOf(site).get(menu.chosen) ?? {}], strokes);
      const name = text(rule.name);
      const density = rule.list === "cover" && { density: number(20_000) };
      const fields = {
        ...scatterRule(name, rule.model),
        ...density,
        mask: call("Value", number(0)),
      };
      return [insert([rule.list], { fields }), ...painting([{ [rule.list]: name }], strokes)];
    },
    conclude(site) {
      const rule = newRule(site);
      if (rule) menu.chosen = `${rule.name} (${rule.list})`;
    },
  };
}

/** @returns {Effect} */
export function erase() {
  const menu = new Menu();
  /** @type {(site: Site) => Map<string, Ink[]>} */
  const targetsIn = (site) =>
    new Map([
      ...[...rulesOf(site)].map(([label, ink]) => /** @type {[string, Ink[]]} */ ([label, [ink]])),
      ["All scatter", inksOf(site, "scatter").map(([, ink]) => ink)],
      ["Painted materials", [{}]],
    ]);
  return {
    name: "Erase",
    isPaint: true,
    settings: (site) => [menu.setting("erases", [...targetsIn(site).keys()])],
    changes(site, strokes) {
      const targets = targetsIn(site);
      const inks = targets.get(menu.among([...targets.keys()])) ?? [];
      return painting(
        inks.map((ink) => ({ ...ink, erase: word(true) })),
        strokes,
      );
    },
  };
}
