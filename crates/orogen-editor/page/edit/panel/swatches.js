// Choosing among the variants of a choice: by their pictures, where they have some.

import { element } from "../../panel/dom.js";
import { pick } from "./dialog.js";

/** @import { Server } from "../recipe/server.js" */
/** @import { Variant } from "../schema/schema.js" */

/** The choices whose variants the server draws. */
export const PICTURED = ["Part", "Landscape", "Surface", "Model"];

/** @type {Map<string, Promise<ImageBitmap>>} */
const pictures = new Map();

/** @type {(server: Server, kind: string, name: string) => HTMLCanvasElement} */
function swatch(server, kind, name) {
  const key = `${kind} ${name}`;
  const canvas = element("canvas");
  const picture = pictures.get(key) ?? server.swatch(kind, name);
  pictures.set(key, picture);
  /** @param {ImageBitmap} image */
  const draw = (image) => {
    Object.assign(canvas, { width: image.width, height: image.height, className: "drawn" });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
  };
  picture.then(draw, () => pictures.delete(key));
  return canvas;
}

/** @type {(server: Server, title: string, kind: string, variants: Variant[]) => Promise<string | undefined>} */
export function pickVariant(server, title, kind, variants) {
  /** @type {(variant: Variant) => boolean} What needs a file, or holds others, has no picture. */
  const isDrawn = ({ name, contents }) =>
    PICTURED.includes(kind) &&
    name !== "None" &&
    (!contents || (contents.kind === "record" && !contents.fields.some((it) => it.is_required)));
  const cards = variants.map((variant) => ({
    name: variant.name,
    doc: variant.doc,
    picture: isDrawn(variant) ? swatch(server, kind, variant.name) : undefined,
  }));
  return pick(title, cards);
}
