// Every kind of thing that can be edited.

import { control } from "./control.js";
import { hole } from "./hole.js";
import { lake } from "./lake.js";
import { pad } from "./pad.js";
import { paint } from "./paint.js";
import { ridge, valley } from "./relief.js";
import { river } from "./river.js";
import { road } from "./road.js";
import { stroke } from "./stroke.js";

/** @import { Site } from "../site.js" */
/** @import { Thing } from "./thing.js" */

const KINDS = [control, ridge, valley, lake, river, pad, road, hole, stroke, paint];

/** @type {(site: Site) => Thing[]} */
export const thingsOf = (site) => KINDS.flatMap((kind) => kind.findAll(site));
