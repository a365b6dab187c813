// `Road` layers, whose pins go with the points that they lie at.

import { distance, plus } from "../plane.js";
import { remove, set } from "../recipe/change.js";
import { entriesAt, find, list, number, point, record } from "../recipe/node.js";
import { layersOfKind } from "./layers.js";
import { lineShape, pointsOf } from "./line.js";
import { DEGREES, METRES } from "./thing.js";
import { flagField, heightHandle, identify, nameField, numberField, pointAt } from "./thing.js";

/** @import { Point } from "../plane.js" */
/** @import { Change } from "../recipe/change.js" */
/** @import { Path } from "../recipe/node.js" */
/** @import { Site } from "../site.js" */
/** @import { Field, Handle, LineKind, Thing } from "./thing.js" */
/** @typedef {{ path: Path, at: Point }} Pin */

/** @type {LineKind} */
export const road = {
  noun: "Road",
  findAll: (site) => layersOfKind(site, "Road").map((path) => roadThing(site, path)),
  fromLine: (site, points, name) => ({
    list: ["layers"],
    item: record("Road", {
      name,
      points: list(points.map(point)),
      width: number(site.lengthFor(1 / 200, 3)),
    }),
  }),
};

/** @type {(site: Site, path: Path) => Thing} */
function roadThing(site, path) {
  const pins = entriesAt(site.root, [...path, "pins"]).map((pin) => ({
    path: pin.path,
    at: pointAt(site, pin.path, "at"),
  }));
  const points = pointsOf(site, path);
  const width = find(site.root, [...path, "width"])?.number ?? 0;
  /** @type {(index: number) => Pin[]} */
  const pinsAt = (index) => pins.filter((pin) => distance(pin.at, points[index]) <= width);
  const isClosed = flagField(site, path, "closed").value === true;
  const line = lineShape(site, path, {
    fewest: isClosed ? 3 : 2,
    isClosed,
    isCurved: true,
    onMove: (index, offset) => pinsAt(index).map((pin) => shiftPin(pin, offset)),
    onShift: (offset) => pins.map((pin) => shiftPin(pin, offset)),
    onRemove: (index) => removePins(pinsAt(index)),
  });
  return {
    ...identify(site, road.noun, path),
    lines: line.lines,
    handles: () => [...line.handles(), ...pins.map((pin, index) => pinHandle(site, pin, index))],
    fields: roadFields(site, path),
  };
}

/** @type {(pin: Pin, offset: Point) => Change} */
const shiftPin = (pin, offset) => set([...pin.path, "at"], point(plus(pin.at, offset)));

/** @type {(pins: Pin[]) => Change[]} The last goes first, so that the others keep their indices. */
const removePins = (pins) => pins.toReversed().map((pin) => remove(pin.path));

/** @type {(site: Site, pin: Pin, index: number) => Handle} */
function pinHandle(site, pin, index) {
  const handle = heightHandle(site, `Pin ${index + 1}`, pin.at, [...pin.path, "height"]);
  return { ...handle, removal: () => removePins([pin]) };
}

/** @type {(site: Site, path: Path) => Field[]} */
function roadFields(site, path) {
  const blend = numberField(site, path, "blend", METRES, 10);
  const banks = numberField(site, path, "banks", DEGREES, "none");
  return [
    nameField(site, path),
    numberField(site, path, "width", METRES),
    numberField(site, path, "max_slope", DEGREES, 10),
    inPlaceOf(blend, banks),
    inPlaceOf(banks, blend),
    numberField(site, path, "ease", METRES, 0),
    numberField(site, path, "camber", DEGREES, 0),
    numberField(site, path, "bridge_above", METRES, "never"),
    numberField(site, path, "tunnel_below", METRES, "never"),
    flagField(site, path, "closed"),
    flagField(site, path, "route"),
  ];
}

/** @type {(field: Field, rival: Field) => Field} Giving `field` a value clears its rival. */
function inPlaceOf(field, rival) {
  return {
    ...field,
    fallback: rival.value === undefined ? field.fallback : "none",
    change: (value) => [
      ...field.change(value),
      ...(value === undefined ? [] : rival.change(undefined)),
    ],
  };
}
