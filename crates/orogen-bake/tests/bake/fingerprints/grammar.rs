//! Every kind of recipe, as lists of lines. A new layer, mask or output is one more line.
//!
//! | In a line | Stands for |
//! |---|---|
//! | `{a\|b\|c}` | One of the options, which may be empty and may name lists |
//! | `<mask>` | One line of that list |
//! | `<output*>` | Any of that list's lines, each once |
//! | `«` and `»` | The braces of a map |
//!
//! Recipes that are refused are skipped, so a line may need what only some recipes have.

/// The lists, by the names that lines use.
pub(super) const LISTS: &[(&str, &[&str])] = &[
    ("recipe", &["<grid>", "<grid>", "<grid>", MESH, PROFILE]),
    ("grid", &[GRID]),
    ("control", CONTROLS),
    ("scheme", SCHEMES),
    ("displace", &[DISPLACE]),
    ("falloff", FALLOFFS),
    ("offset", OFFSETS),
    ("landscape", LANDSCAPES),
    ("water", &[WATER]),
    ("rivers", &[RIVERS]),
    ("lake", &[LAKE]),
    ("layer", LAYERS),
    ("solid", SOLIDS),
    ("masked", &["", "mask: <area>", "mask: <mask>"]),
    ("mask", MASKS),
    ("area", AREAS),
    ("point", POINTS),
    ("materials", &[MATERIALS]),
    ("material", &["\"grass\"", "\"sand\""]),
    ("scatter", &[SCATTER]),
    ("cover", &[COVER]),
    ("output", GRID_OUTPUTS),
    ("level", LEVELS_OF_DETAIL),
    ("heightmap", HEIGHTMAPS),
    ("color", COLORS),
    ("style", MESH_STYLES),
    ("base", BASE_MESHES),
    ("curve", CURVES),
];

/// The contents of input files. A PNG or a `Keep` is given as three rows of three values.
///
/// Each stage and output that can read an image has one of its own, so that each sees it edited.
pub(super) const FILES: &[(&str, &str)] = &[
    ("control.csv", "0,9,4,2\n7,{30|22},12,5\n3,16,25,{8|19}\n"),
    ("offset.png", GREYS),
    ("mask.png", GREYS),
    ("stamp.png", GREYS),
    ("land.png", GREYS),
    ("rough.png", GREYS),
    ("hard.png", GREYS),
    ("paint.png", GREYS),
    ("woods.png", GREYS),
    ("grains.png", GREYS),
    ("bumps.png", GREYS),
    ("signpost.gltf", "{1|2}"),
    ("a.keep", GREYS),
    ("base.obj", "v 0 0 0\nv 0 {1|3} 9\nv 9 0 0\nf 1 2 3\n"),
];

const GREYS: &str = "{0|120} 40 250  90 {255|170} 30  200 10 140";

const GRID: &str = r#"Grid(
    seed: {1|2}, size: ({128|120}, 96), <control>, levels: {4|3}, scheme: <scheme>,
    {|displace: (<displace>),
     |displace: (<displace>, mask: <mask>),
     |displace: (<displace>, mask: Image(path: "rough.png")),}
    {||shape: [<layer>],|shape: [Raise(height: 1, mask: Circle(center: (-900, 0), radius: 1))],}
    {|||region: (from: (20, 9), size: (90, 70)),|region: (from: (20, 9), size: (60, 80)),}
    {||landscape: <landscape>,}
    {||water: <water>,}
    masks: «"a": Any([<area>, Height(above: {6|14}, blend: 5)]), "b": Not(Named("a"))»,
    layers: [{|<layer>,} <layer>, <layer>, {|<layer>,}],
    {||holes: [<area>],|holes: [<area>, All([<area>, <mask>])],}
    {|||solids: [<solid>],}
    {|materials: <materials>,}
    {|scatter: <scatter>,}
    {|cover: <cover>,}
    output: ({tile: 16,|tile: 20,|} lods: [<level>, {|Step(8)}], <output*> <style*>),
)"#;

const CONTROLS: &[&str] = &[
    "control: Heights([[{0|6}, 9, 4, 2, 0], [7, 30, {12|20}, 5, 9], [3, 16, 25, 8, {1|14}]])",
    "control: Random(points: ({5|4}, 4), range: (0, {30|40}))",
    r#"control: File(path: "control.csv", scale: {1|2}, offset: {0|-5})"#,
    r#"control: File(path: "control.csv", nodata_value: 12, nodata: {Nearest|Smooth})"#,
    r#"control: File(path: "control.csv", {|resample: (5, 4)|crop: (from: (1, 0), size: (3, 3))})"#,
    r#"control: File(path: "base.obj", resample: ({5|4}, 4), nodata: Nearest, {|up: Y})"#,
    "points: ({5|4}, 4), control: Hills(count: {6|9}, radius: (30, 60), height: (9, {30|20}))",
    "points: (5, 4), control: Noise(wavelength: {70|90}, amplitude: {30|20}, <masked>)",
    r#"points: (5, 4),
        control: Noise(wavelength: 70, amplitude: 30, mask: Image(path: "land.png"))"#,
    "points: (5, 4), control: Profile(curve: <curve>, along: {X|Z})",
    "points: (5, 4), control: Ifs(height: {30|20}, maps: [
        (scale: (0.6, 0.6), turn: {30|60}), (scale: (0.5, 0.5), shift: (1, 0)),
    ])",
    "points: (5, 5), control: Growth(height: {30|20}, reach: {0.85|0.5})",
    "points: (9, 9), control: Continent(land: {0.4|0.7}, peak: {30|20}, masses: {1|2})",
];

const SCHEMES: &[&str] = &[
    "FourPoint(omega: {0.0625|0.1}, lambda: {0.75|0.5})",
    "Midpoint",
    "DiamondSquare",
];

const DISPLACE: &str = "amplitude: {4|6}, falloff: <falloff>, offset: <offset>";

const FALLOFFS: &[&str] = &[
    "Ratio({0.5|0.6})",
    "Hurst({1|0.8})",
    "Table([1, {0.4|0.7}, 0.2, 0.1])",
];

const OFFSETS: &[&str] = &[
    "Gaussian",
    "Uniform",
    "Logistic",
    "Procedural(Perlin(wavelength: {20|30}, octaves: {2|3}, gain: {0.5|0.7}))",
    "Procedural(Sines([(wavelength: {20|30}, direction: {10|50}, phase: {0|40})]))",
    r#"Procedural(Image(path: "offset.png", size: ({50|70}, 60)))"#,
];

const LANDSCAPES: &[&str] = &[
    "Mountains(landform: {400|300}, steepness: {30|20}, {|sea_level: 5,|sea_level: 12,})",
    r#"Hills(landform: 400, hardness: {<area>|Image(path: "hard.png")})"#,
    "Mix([Mesas(landform: 400), Alpine(landform: 400, roughness: {0.2|0.6}, mask: <mask>)])",
];

const WATER: &str = "({|sea_level: 5,} {|rivers: <rivers>,} lakes: [{|<lake>}])";
const RIVERS: &str = "(catchment: {500|1500}, width: {6|40}, depth: {1|2})";
const LAKE: &str = "(area: <area>, depth: {2|4}, {|level: 14})";

const LAYERS: &[&str] = &[
    "Noise(wavelength: {20|30}, amplitude: {2|3}, kind: {Fbm|Ridged|Billow}, octaves: {2|3},
        gain: {0.5|0.7}, warp: {0|9}, seed: {0|1}, <masked>)",
    "Hills(count: {4|7}, radius: (5, {14|20}), height: (2, {5|8}), passes: {1|2},
        shape: {Dome|Bell}, seed: {0|1}, <masked>)",
    "Raise(height: {3|-4}, <masked>)",
    r#"Stamp(path: "stamp.png", center: <point>, size: ({20|34}, 16), height: {5|9},
        turn: {0|40}, blend: {0|5}, <masked>)"#,
    "Terraces(height: {3|5}, flatness: {0.6|0.3}, <masked>)",
    "Curve(points: [(0, 0), (12, {6|18}), (30, 34)], <masked>)",
    "Smooth(radius: {4|11}, <masked>)",
    "Flatten(area: <area>, {|height: 9,|height: 17,} blend: {0|9}, <masked>)",
    r#"Road(points: [<point>, <point>, {|<point>}], width: {4|7}, blend: {3|9},
        max_slope: {6|14}, {|name: "a",|name: "b",} <masked>)"#,
    "Road(points: [<point>, <point>, <point>], width: {4|7}, closed: {false|true}, ease: {0|12},
        camber: {0|6}, {|banks: 30,|banks: 50,}
        {|pins: [(at: <point>, height: 9)],|pins: [(at: <point>, height: 14)],}
        {|bridge_above: 1,|bridge_above: 3,} {|tunnel_below: 2,} <masked>)",
    r#"River(points: [<point>, <point>, {|<point>}], width: {4|7}, depth: {1|3}, blend: {3|9},
        {|name: "a",|name: "b",} <masked>)"#,
    "Ridge(points: [<point>, <point>, <point>], heights: [{20|35}, 40, {25|10}], width: {12|40},
        <masked>)",
    "Valley(points: [<point>, <point>], heights: [{4|9}, {0|-5}], width: {12|40}, floor: {0|6},
        <masked>)",
    "Dunes(wavelength: {14|22}, height: {1|3}, wind: {0|60}, seed: {0|1}, <masked>)",
    "Crater(center: <point>, radius: {6|14}, depth: {2|5}, {|rim: 2,} floor: {0|6}, seed: {0|1},
        <masked>)",
    "Strata(thickness: {4|9}, hardness: {0.7|0.4}, dip: {0|8}, turn: {0|70}, seed: {0|1},
        <masked>)",
    r#"Keep(path: "a.keep", area: <area>, blend: {0|9})"#,
    "Coast(cliff: {0|3|6}, beach: {4|7}, <masked>)",
    "Talus(reach: {6|14}, angle: {34|12}, <masked>)",
    "Road(points: [(8, {9|30}), (56, {50|20})], width: {3|5}, max_slope: {25|40}, route: true,
        min_radius: {4|7}, {|mesh: true,})",
    "Road(points: [<point>, <point>], width: {4|7},
        {mesh: true|color: (9, 9, 9)|color: (90, 9, 9)|surface: Dirt|surface: Dirt, color: (9, 9, 9)})",
    r#"Prop(name: "hut", {|model: House,} at: <point>, turn: {0|30}, scale: {1|2}, {|size: (9, 5),}
        pad: {false|true}, {|height: 12,|align: 1,} lift: {0|1})"#,
    r#"Row(name: "fence", model: Fence, points: [<point>, <point>, <point>], closed: {false|true},
        smooth: {false|true}, offset: {0|3}, side: {Left|Both}, scale: {1|2}, {|variation: 1,}
        lift: {0|1}, <masked>)"#,
    r#"Road(name: "c", points: [<point>, <point>], width: {4|7}, {|mesh: true,}),
        Row(name: "homes", size: (6, {4|7}), along: "c", {|every: 14,|every: 19,} offset: {0|9},
            turn: {0|90}, align: {0|1}, pad: {false|true})"#,
    // Masks that reach much farther than the road or the river that they follow.
    "Road(points: [<point>, <point>], width: {4|9}, blend: 2),
        Raise(height: 2, mask: Road(within: 25, blend: 20))",
    "River(points: [<point>, <point>], width: {4|9}, depth: 1, blend: 2),
        Raise(height: 2, mask: River(within: 25, blend: 20))",
];

const SOLIDS: &[&str] = &[
    r#"Cave(name: {"a"|"b"}, points: [(20, {4|12}, 30), ({45|60}, 8, 40)], width: {4|7}, seed: {0|1})"#,
    "Arch(from: (40, {10|20}), to: (70, 30), height: {5|9}, thickness: {2|3})",
    "Crags(depth: {1|2}, seed: {0|1}, <masked>)",
    r#"Mesh(path: "base.obj", at: <point>, lift: {0|2}, turn: {0|40}, cut: {false|true})"#,
];

const MASKS: &[&str] = &[
    "Circle(center: <point>, radius: {9|20}, blend: {0|9}, warp: {0|6})",
    "Rectangle(center: <point>, size: ({14|40}, 20), turn: {0|30}, blend: {0|9}, warp: {0|6})",
    "Polygon(points: [<point>, <point>, <point>], blend: {0|9}, warp: {0|6})",
    "Path(points: [<point>, {|<point>|<point>, <point>}], radius: {4|11}, blend: {0|9})",
    r#"Road({|name: "a",} within: {0|7}, blend: {0|9})"#,
    r#"River({|name: "a",} within: {0|7}, blend: {0|9})"#,
    "Moisture(above: {0.4|0.55}, blend: {0.1|0.3})",
    "Water(within: {0|7}, blend: {0|9})",
    "Height(above: {6|14}, {|below: 20,} blend: {0|5})",
    "Slope(above: {8|20}, {|below: 30,} blend: {0|9}, {|radius: 6|radius: 14})",
    "Facing(bearing: {0|120}, within: {45|80}, blend: {0|30}, {|radius: 6|radius: 14})",
    "Curvature(radius: {4|10}, above: {0|0.2}, {|below: 0.5,} blend: {0|0.3})",
    "Flow(above: {0.2|0.5}, blend: {0|0.2})",
    "Wear(above: {0.1|0.4}, blend: {0|0.2})",
    "Deposit(above: {0.1|0.4}, blend: {0|0.2})",
    "Noise(wavelength: {20|35}, cover: {0.5|0.3}, blend: {0.2|0.05}, seed: {0|1})",
    r#"Image(path: "mask.png", {|channel: Red|channel: Green})"#,
    "Value({0.3|0.8})",
    "All([<mask>, <mask>])",
    "Any([<mask>, <mask>])",
    "Not(<mask>)",
    "Optional(<mask>)",
    r#"Named({"a"|"b"})"#,
];

const AREAS: &[&str] = &[
    "Circle(center: <point>, radius: {6|13}, warp: {0|4})",
    "Rectangle(center: <point>, size: ({9|24}, 12), turn: {0|30})",
    "Polygon(points: [<point>, <point>, <point>])",
];

/// On the borders of tiles, near them, and far from them.
const POINTS: &[&str] = &[
    "(8, 14)",
    "(25, 40)",
    "(32, 64)",
    "(14, 84)",
    "(49, 19)",
    "(57, 49)",
    "(71, 80)",
    "(84, 9)",
    "(104, 39)",
    "(113, 73)",
];

const MATERIALS: &str = r#"[
    (name: "grass", color: ({96|40}, 124, 62), {|texture: "grass.png"}),
    (name: {"rock"|"scree"}, color: (122, {114|80}, 104), mask: <mask>),
    (name: "sand", {color: (200, 190, 140),|} mask: <area>, surface: Files(
        color: "grains.png", {normal|roughness|height}: "bumps.png", size: {2|3}, green: {Up|Down},
    )),
    (name: "snow", color: (240, 244, 248), mask: {Height(above: 22)|Image(path: "paint.png")}),
    {|(name: "mud", color: (80, 60, 40), mask: <mask>),}
]"#;

const SCATTER: &str = r#"[
    (name: {"pine"|"fir"}, density: {200|300}, scale: (1, {1|2}),
     {||model: Fence,|model: File("signpost.gltf"),}
     {|radius: 1,|radius: 2,} {||align: 0.5,|align: 1,} {|clump: (size: 20),|clump: (size: 30),}
     <masked>),
    {|(name: "stone", density: 100, mask: <mask>),
     |(name: "stone", density: 100, mask: Optional(Material(<material>))),
     |(name: "scrub", density: 300, edge_of: "pine"),
     |(name: "bush", density: 300, mask: Image(path: "woods.png")),}
]"#;

const COVER: &str = r#"[
    (name: {"grass"|"fern"}, model: {Tuft|Pebbles}, density: {40000|9000}, <masked>),
    {|(name: "reeds", model: Tuft, density: 9000, mask: Optional(Material(<material>))),}
]"#;

const GRID_OUTPUTS: &[&str] = &[
    "seams: {Skirts|Shared},",
    "normal_map: true,",
    "horizon: {0|300},",
    "scene: true,",
    "navmesh: (radius: {1|2}, max_slope: {30|45}),",
    "far_tiles: {true|false},",
    "collider: <level>, godot_collider: {false|true},",
    "heightmaps: [<heightmap>],",
    "tile_heightmaps: [{R32|R16|Png16|Exr|Unity|Terrain3D}],",
    "weight_maps: [{Unity|Terrain3D|Unity, Terrain3D}],",
    "height_range: (-40, {90|120}),",
    "erosion_maps: [{Flow|Wear|Deposit}],",
    "splat_maps: false,",
    "placements: Binary,",
    "color: <color>,",
];

const LEVELS_OF_DETAIL: &[&str] = &["Step({1|2})", "MaxError({0.3|1})", "Triangles({150|200})"];

const HEIGHTMAPS: &[&str] = &["R32", "R16", "Png16", "Exr", "Unity", "Unreal", "Terrain3D"];

const COLORS: &[&str] = &[
    "Vertices",
    "Baked",
    "Splat",
    "Plain",
    r#"Textures(color: {"a.png"|"b.png"}, {|normal: "n.png"})"#,
];

/// The fields of `output` that every kind of terrain has.
const MESH_STYLES: &[&str] = &[
    "format: Gltf,",
    "normals: {Smooth|FaceAverage|Area|Angle|Flat},",
    "tangents: true,",
    "{uv|uv2}: {Terrain|Tile|Repeat(4)|Repeat(7)|Off},",
    "quantize: true,",
    "compress: true,",
];

const MESH: &str = "Mesh(
    seed: {1|2}, base: <base>, stop: {Levels(2)|Levels(3)|EdgeLength(2)},
    scheme: {Butterfly|Midpoint}, pin_border: {false|true},
    displace: (<displace>, direction: {Up|Normal}),
    output: (<style*>),
)";

const BASE_MESHES: &[&str] = &[
    r#"File(path: "base.obj", up: {Y|Z})"#,
    "Inline(vertices: [(0, 0, 0), (0, {1|3}, 9), (9, 0, 0)], triangles: [(0, 1, 2)])",
];

const PROFILE: &str = "Profile(
    seed: {1|2}, curve: <curve>, {|segments: 32,} {|floor: -90,} depth: {0|2}, {|chunk: 16,}
    {|gaps: [(20, 24)],|gaps: [(20, 70)],} {|polyline_error: 0.5,|polyline_error: 2,}
    {|strip: (width: 0.5),|strip: (width: 0.5, repeat: 2),}
    output: (<style*>),
)";

const CURVES: &[&str] = &[
    "Points(points: [(0, 9), (30, {2|20}), (45, 6), (99, 9)], interpolate: {Spline|Linear})",
    "Slope(from: (0, {30|20}), to: (99, 0), points: {6|9})",
    "Hills(length: {99|80}, hills: (count: {4|7}, radius: (9, 30), height: (4, 20)))",
    "Noise(length: {99|80}, noise: (wavelength: {30|50}, amplitude: 9))",
    "FourPoint(length: 99, heights: [0, {20|9}, 4], levels: {4|3}, displace: (<displace>))",
];
