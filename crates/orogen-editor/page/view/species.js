// The shape that stands in for a scatter rule, which is guessed from the rule's name.

/**
 * @typedef {object} Species
 * @property {"conifer" | "broadleaf" | "palm" | "bush" | "rock" | "post"} form
 * @property {number} height In metres, at a scale of 1.
 * @property {number} width
 * @property {number[]} color Linear.
 * @property {RegExp} names
 */

/** @type {Species[]} The first that matches is taken. */
const SPECIES = [
  {
    form: "rock",
    height: 1.3,
    width: 2.4,
    color: [0.24, 0.225, 0.2],
    names: /rock|stone|boulder|pebble|scree|rubble|crag/,
  },
  {
    form: "bush",
    height: 1.7,
    width: 2.6,
    color: [0.085, 0.125, 0.04],
    names: /bush|shrub|brush|scrub|fern|heath|gorse|juniper|hedge|sage|reed|grass|flower|cact/,
  },
  {
    form: "conifer",
    height: 17,
    width: 7.5,
    color: [0.04, 0.082, 0.036],
    names: /pine|spruce|\bfirs?\b|larch|cedar|conifer|cypress|redwood|hemlock|yew/,
  },
  { form: "palm", height: 11, width: 8, color: [0.08, 0.16, 0.035], names: /palm/ },
  {
    form: "broadleaf",
    height: 13,
    width: 11,
    color: [0.085, 0.15, 0.035],
    names: /tree|wood|forest|oak|birch|beech|willow|maple|alder|aspen|poplar|apple|\b(ash|elm)/,
  },
  { form: "post", height: 1.8, width: 0.9, color: [0.6, 0.24, 0.06], names: /^/ },
];

export const TALLEST = Math.max(...SPECIES.map(({ height }) => height));

/** @type {(rule: string) => Species} */
export function speciesOf(rule) {
  const words = rule.toLowerCase().replace(/[^a-z]+/g, " ");
  return /** @type {Species} */ (SPECIES.find(({ names }) => names.test(words)));
}
