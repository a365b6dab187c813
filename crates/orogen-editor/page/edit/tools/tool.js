// What a tool is to the rest of the editor.

/** @import { Viewer } from "../../view/viewer.js" */
/** @import { Point } from "../plane.js" */
/** @import { Session } from "../session.js" */
/** @import { Pixel, Sight } from "../sight.js" */

/**
 * @typedef {object} Bench What tools work with.
 * @property {Session} session
 * @property {Sight} sight
 * @property {Viewer} viewer
 * @property {() => void} putDown Goes back to selecting.
 */
/**
 * @typedef {object} Setting A length to type, or one of some choices.
 * @property {string} label
 * @property {number | string} value
 * @property {string[]} [choices]
 * @property {string} [choice] The schema's name for a choice, whose built-in variants it takes.
 * @property {(value: number | string) => void} set
 */
/**
 * @typedef {object} Guides What a tool draws over the view.
 * @property {Point[][]} [lines]
 * @property {Point[][]} [faintLines]
 * @property {Point[]} [dots]
 * @property {{ pixel: Pixel, text: string }} [tip]
 * @property {string} [cursor]
 */
/**
 * @typedef {object} Gesture A press that a tool has taken from the camera.
 * @property {(pixel: Pixel) => void} move
 * @property {() => void} release
 */
/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint
 * @property {(pixel: Pixel) => Gesture | undefined} press
 * @property {(pixel: Pixel) => boolean} click A press that it left, and that stayed in place. True
 *   if it has a use for it.
 * @property {(pixel: Pixel | undefined) => void} hover
 * @property {(event: KeyboardEvent, middle: Pixel) => boolean} key True if it has a use for it.
 * @property {() => void} [keyUp]
 * @property {() => boolean} cancel False if nothing was under way.
 * @property {() => Guides} guides
 * @property {() => Setting[]} [settings]
 * @property {(direction: "undo" | "redo") => boolean} [step] Within what is under way, if anything is.
 */

/** A press that moves fewer pixels is a click. */
export const CLICK = 4;
