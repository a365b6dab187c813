// Terrains whose heights and slopes are known from their recipes.

export const HEIGHTMAPS = ["R32", "R16", "Png16", "Exr", "Unity", "Unreal", "Terrain3D"];

/** @param {string} output For the plane y = x / 4 + z / 8, with a hole. */
const plane = (output) => `Grid(
    size: (64, 64), control: Heights([[0, 16], [8, 24]]), levels: 6,
    holes: [Circle(center: (16, 40), radius: 5)],
    output: (lods: [], ${output}),
)`;

const STRIPES = `Files(color: "stripes.png", size: 1)`;

export const RECIPES = {
  // The plane y = x / 4, with a pad on steep banks.
  ramp: `Grid(
    size: (128, 128), control: Heights([[0, 32], [0, 32]]), levels: 7,
    layers: [Flatten(area: Rectangle(center: (64, 64), size: (28, 28)), height: 30, blend: 2)],
    output: (tile: 64, lods: [MaxError(0.005), Step(16)]),
  )`,
  level: `Grid(
    size: (128, 128), control: Heights([[10, 10], [10, 10]]), levels: 6,
    water: (lakes: [(area: Circle(center: (32, 32), radius: 14), depth: 5)]),
    layers: [Road(points: [(0, 64), (128, 64)], width: 8, mesh: true)],
    holes: [Circle(center: (96, 96), radius: 8)],
    materials: [
        (name: "grass", color: (96, 140, 62)),
        (name: "a", color: (0, 0, 0), mask: Height(above: 99)),
        (name: "b", color: (0, 0, 0), mask: Height(above: 99)),
        (name: "c", color: (0, 0, 0), mask: Height(above: 99)),
        (name: "clay", color: (180, 70, 50), mask: Circle(center: (32, 96), radius: 12)),
    ],
    scatter: [(name: "pine", model: Conifer, density: 400, mask: Circle(center: (96, 32), radius: 16))],
    output: (tile: 32, color: Plain),
  )`,
  // A road at 40 m, on a bridge over a gorge that lies in shadow.
  gorge: `Grid(
    size: (128, 128), control: Heights([[40, 40], [40, 40]]), levels: 6,
    layers: [
        Raise(height: -40, mask: Rectangle(center: (64, 64), size: (24, 200), blend: 4)),
        Road(points: [(4, 64), (124, 64)], width: 8, max_slope: 1, bridge_above: 4, mesh: true),
    ],
  )`,
  // A road at 0 m, through a hill that is 40 m high, and a house.
  tunnel: `Grid(
    size: (128, 128), control: Heights([[0, 0], [0, 0]]), levels: 6,
    layers: [
        Raise(height: 40, mask: Rectangle(center: (64, 64), size: (40, 200), blend: 12)),
        Road(points: [(4, 64), (124, 64)], width: 8, max_slope: 0, tunnel_below: 8, mesh: true),
        Prop(name: "house", model: House, at: (18, 110)),
    ],
  )`,
  spire: "Grid(size: (64, 64), control: Heights([[0, 0, 0], [0, 400, 0], [0, 0, 0]]), levels: 3)",
  // Pines on a knoll 2 m high, which the second level leaves out.
  knoll: `Grid(
    size: (128, 128), control: Heights([[0, 0], [0, 0]]), levels: 6,
    layers: [Raise(height: 2, mask: Circle(center: (64, 64), radius: 20, blend: 10))],
    scatter: [(name: "pine", model: Conifer, density: 100, mask: Circle(center: (64, 64), radius: 15))],
    output: (lods: [Step(1), Step(128)]),
  )`,
  // Grey ground with a striped corner, a striped road and a grey one, a red awning, and markers.
  yard: `Grid(
    size: (128, 128), control: Heights([[0, 0], [0, 0]]), levels: 6,
    layers: [
        Road(points: [(4, 100), (56, 100)], width: 8, surface: ${STRIPES}),
        Road(points: [(4, 70), (56, 70)], width: 8, surface: Asphalt, color: (140, 140, 140)),
        Prop(name: "pine", model: File("awning.gltf"), at: (32, 32)),
        Prop(name: "house", at: (96, 32)),
    ],
    materials: [
        (name: "grass", color: (140, 140, 140)),
        (name: "rock", surface: ${STRIPES}, mask: Circle(center: (100, 100), radius: 24)),
    ],
    scatter: [(name: "oak", density: 400, mask: Circle(center: (96, 32), radius: 10))],
    output: (tile: 32),
  )`,
  meadow: `Grid(
    size: (64, 64), control: Heights([[8, 8], [8, 8]]), levels: 5,
    materials: [(name: "heath", color: (170, 80, 60))],
    cover: [(name: "grass", model: Tuft, density: 40000, range: 20)],
  )`,
  wood: `Grid(
    size: (1024, 1024), control: Heights([[0, 0], [0, 0]]), levels: 5,
    materials: [(name: "sand", color: (200, 190, 160))],
    scatter: [(name: "rocks", model: Conifer, density: 60)],
  )`,
  coast: `Grid(
    size: (128, 128), control: Heights([[10, 10], [-10, -10]]), levels: 5, water: (sea_level: 0),
  )`,
  plain: `Grid(
    size: (40000, 40000), control: Heights([[0, 0], [0, 0]]), levels: 2,
    materials: [(name: "grass", color: (96, 140, 62))],
  )`,
  dense: "Grid(size: (128, 128), control: Heights([[0, 0], [0, 1]]), levels: 8)",
  profile: "Profile(curve: Points(points: [(0, 0), (20, 20), (40, 20)], interpolate: Linear))",
  collider: plane("collider: MaxError(0.1)"),
  ...Object.fromEntries(HEIGHTMAPS.map((kind) => [kind, plane(`heightmaps: [${kind}]`)])),
};
