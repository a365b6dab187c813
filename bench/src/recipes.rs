//! The terrains that several benchmarks share.

/// The `output` of most benchmarks: full-resolution meshes in tiles of 256 cells.
pub(crate) const TILED: &str = "output: (tile: 256)";

/// The `output` of a terrain whose heights a peer or another recipe reads.
pub(crate) const HEIGHTS_ONLY: &str = "output: (lods: [], heightmaps: [R32])";

/// The `water` of a [`coast`].
pub(crate) const WATER: &str = "water: (
    sea_level: 0,
    rivers: (catchment: 200000),
    lakes: [(area: Circle(center: (2048, 2000), radius: 240), depth: 8)],
),";

/// Rolling ground of `samples` a side, two metres apart, with more fields.
///
/// `samples` is one more than a power of two.
pub(crate) fn world(samples: u32, fields: &str) -> String {
    let size = extent(samples);
    let levels = ((samples - 1) / 16).ilog2();
    format!(
        "Grid(
            seed: 11,
            size: ({size}, {size}),
            control: Random(points: (17, 17), range: (0, 400)),
            displace: (amplitude: 25, falloff: Hurst(1)),
            levels: {levels},
            {fields}
        )"
    )
}

/// The metres along a side of [`world`].
pub(crate) fn extent(samples: u32) -> u32 {
    2 * (samples - 1)
}

/// A tiled [`world`] with layers.
pub(crate) fn sculpted(samples: u32, layers: &[String]) -> String {
    let layers = layers.join(",\n");
    world(samples, &format!("layers: [{layers}], {TILED}"))
}

/// One mountain of `samples` a side, with more fields.
pub(crate) fn mountain(seed: u32, samples: u32, fields: &str) -> String {
    let levels = ((samples - 1) / 4).ilog2();
    format!(
        "Grid(
            seed: {seed},
            size: (2048, 2048),
            control: Heights([
                [0, 20, 40, 30, 0],
                [30, 350, 420, 260, 20],
                [40, 480, 700, 380, 40],
                [20, 240, 450, 520, 30],
                [0, 30, 50, 20, 0],
            ]),
            levels: {levels},
            {fields}
        )"
    )
}

/// Four kilometres of land that falls to a sea, 2049², with more fields.
pub(crate) fn coast(fields: &str) -> String {
    format!(
        "Grid(
            seed: 5,
            size: (4096, 4096),
            control: Heights([
                [260, 320, 300, 340, 280],
                [180, 200, 150, 220, 200],
                [120, 110, 80, 120, 130],
                [50, 45, 25, 50, 60],
                [-20, -25, -30, -25, -20],
            ]),
            levels: 9,
            {fields}
        )"
    )
}

/// A [`world`] whose one check fails: it asks for a way up a mesa in the far corner.
pub(crate) fn unreachable_mesa(samples: u32) -> String {
    let far = extent(samples) - 300;
    let fields = format!(
        "layers: [Raise(height: 300, mask: Circle(center: ({far}, {far}), radius: 100))],
        checks: [Reachable(from: (300, 300), to: ({far}, {far}), max_slope: 40)],
        output: (tile: 256, lods: [])"
    );
    world(samples, &fields)
}

/// A road that bends a little on its way through three points.
pub(crate) fn road(points: [[f64; 2]; 3]) -> String {
    let points = points.map(|[x, z]| format!("({x:.1}, {z:.1})")).join(", ");
    format!("Road(points: [{points}], width: 6, blend: 6)")
}

/// The points of `count` roads from west to east, spread evenly over a [`world`].
pub(crate) fn eastward(samples: u32, count: u32) -> Vec<[[f64; 2]; 3]> {
    let size = f64::from(extent(samples));
    let spacing = (size - 80.0) / f64::from(count);
    let points = |number: u32| {
        let z = 30.0 + spacing * (f64::from(number) + 0.5);
        [[20.0, z], [size / 2.0, z + 20.0], [size - 20.0, z]]
    };
    (0..count).map(points).collect()
}

/// A [`world`] with `count` roads, each of which crosses half of the others.
pub(crate) fn crossing_roads(samples: u32, count: u32) -> String {
    let mut roads = Vec::new();
    for points in eastward(samples, count / 2) {
        roads.push(road(points));
        roads.push(road(points.map(|[x, z]| [z, x])));
    }
    sculpted(samples, &roads)
}
