// Terrains whose heights and colours are known from their recipes.

export const CLAY = [180, 70, 50];
export const CHALK = [60, 90, 200];

/** Level at 10 m, in 64 tiles, with a knoll, a lake, a hole and one of everything. */
export const yard = (knoll = 6) => `Grid(
    size: (512, 512), control: Heights([[10, 10], [10, 10]]), levels: 8,
    water: (lakes: [(area: Circle(center: (400, 110), radius: 30), depth: 4)]),
    layers: [
        Raise(height: ${knoll}, mask: Circle(center: (416, 416), radius: 8, blend: 16)),
        Road(name: "lane", points: [(20, 250), (490, 250)], width: 6, surface: Cobbles),
        Prop(name: "stone", model: Boulder, at: (160, 160), scale: 4),
        Prop(name: "spawn", at: (80, 200), turn: 90),
    ],
    holes: [Circle(center: (96, 416), radius: 8)],
    materials: [
        (name: "grass", surface: Grass),
        (name: "clay", color: (${CLAY}), mask: Circle(center: (96, 96), radius: 24)),
        (name: "chalk", color: (${CHALK}), mask: Circle(center: (224, 96), radius: 24)),
    ],
    scatter: [(name: "pine", model: Conifer, density: 150, mask: Circle(center: (416, 416), radius: 22))],
    cover: [(name: "tufts", model: Tuft, density: 10000, range: 30, mask: Circle(center: (224, 350), radius: 40))],
    output: (
        tile: 32, lods: [MaxError(0.02), MaxError(1.5)], collider: MaxError(0.02),
        color: Splat, placements: Binary, quantize: true, compress: true,
    ),
)`;

/** The plane y = x / 4. */
const ramp = (fields, output) => `Grid(
    size: (64, 64), control: Heights([[0, 16], [0, 16]]), levels: 5, ${fields} output: (${output}),
)`;
const CLAYEY = `materials: [(name: "clay", color: (${CLAY}))],`;
const unseen = (_, number) => `(name: "m${number}", color: (0, 0, 0), mask: Height(above: 99)),`;
const MANY = `materials: [
    (name: "first", color: (0, 0, 0)), ${Array.from({ length: 30 }, unseen).join("")}
    (name: "clay", color: (${CLAY}), mask: Height(above: -9)),
],`;

/** Each is that plane, and all but the first three are clay. */
export const KINDS = {
  bare: ramp("", ""),
  collider: ramp("", "lods: [], collider: MaxError(0.1), tile: 16"),
  mesh: `Mesh(base: Inline(
    vertices: [(0, 0, 0), (0, 0, 64), (64, 16, 0), (64, 16, 64)], triangles: [(0, 1, 2), (2, 1, 3)],
  ))`,
  region: ramp(`${CLAYEY} region: (from: (16, 16), size: (32, 32)),`, "tile: 8"),
  text: ramp(CLAYEY, "format: Gltf, tile: 16, color: Baked"),
  skirts: ramp(CLAYEY, "tile: 16, lods: [Step(2), Step(8)], seams: Skirts, normal_map: true"),
  vertices: ramp(CLAYEY, "splat_maps: false, normals: Flat"),
  many: ramp(MANY, ""),
  "Höhe am Meer_stream": ramp(CLAYEY, "format: Gltf"),
};

export const PROFILE = "Profile(curve: Points(points: [(0, 20), (40, 20)]))";

/** Grass and a lake, 65 km from the origin. */
export const FAR_AWAY = `Grid(
    size: (65536, 65536), control: Heights([[10, 10], [10, 10]]), levels: 15,
    region: (from: (65280, 65280), size: (128, 128)),
    layers: [
        Road(name: "lane", points: [(65285, 65390), (65400, 65380)], width: 5, surface: Cobbles),
        Prop(name: "stone", model: Boulder, at: (65320, 65370)),
    ],
    water: (sea_level: 0),
    materials: [(name: "grass", surface: Grass)],
    output: (tile: 32, lods: [MaxError(0.1)], collider: MaxError(0.1), color: Splat, placements: Binary),
)`;
