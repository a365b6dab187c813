// What a drawing tool makes of the points that it is given.

/** @import { Point } from "../../plane.js" */
/** @import { Node } from "../../recipe/node.js" */
/** @import { Site } from "../../site.js" */
/** @import { Addition } from "../../things/addition.js" */

/** @typedef {"Point" | "Span" | "Line" | "Circle" | "Rectangle" | "Polygon"} Form */
/**
 * @typedef {object} Drawn
 * @property {Site} site
 * @property {Form} form
 * @property {Point[]} points
 * @property {Node} area What the points of a circle, a rectangle or a polygon enclose.
 * @property {Node} name One that is free.
 * @property {Record<string, string>} chosen The value of each option.
 */
/**
 * @typedef {object} Drawing
 * @property {string} noun
 * @property {string} adds The variant or the list that it adds to the recipe.
 * @property {Record<string, Form>} forms By their labels, of which the first is the default.
 * @property {string} [hint] In place of that of its form.
 * @property {Record<string, { choice: string, value: string }>} [options] Built-in variants.
 * @property {(drawn: Drawn) => Addition | string} make Or why it makes nothing there.
 */

/** @type {Record<string, Form>} */
export const OUTLINES = { Circle: "Circle", Rectangle: "Rectangle", Polygon: "Polygon" };
