//! Makes a new island in memory for each seed, as a game would for each run.
//!
//! `cargo run --example worlds -- 1 2 3`

use orogen::{Terrain, TerrainOptions};

const ISLAND: &str = r#"Grid(
    size: (2048, 2048),
    control: Heights([[-60, -40, -60], [-40, 220, -40], [-60, -40, -60]]),
    levels: 8,
    displace: (amplitude: 60),
    landscape: Hills(),
    water: (sea_level: 0, rivers: (catchment: 100000)),
    materials: [
        (name: "grass", color: (96, 124, 62)),
        (name: "sand", color: (200, 186, 140), mask: Height(below: 4, blend: 3)),
        (name: "rock", color: (122, 114, 104), mask: Slope(above: 35, blend: 8)),
    ],
    scatter: [(name: "tree", density: 50, mask: All([Height(above: 8), Slope(below: 25)]))],
    output: (tile: 128, lods: [MaxError(0.5), MaxError(4)], collider: MaxError(0.5)),
)"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = TerrainOptions::default();
    for seed in std::env::args().skip(1) {
        options.seed = Some(seed.parse()?);
        let island = options.parse(ISLAND)?;
        for warning in island.warnings() {
            eprintln!("{warning}");
        }
        println!("seed {seed}");
        load_tiles(&island)?;
        describe(&island, 1024.0, 1024.0);
    }
    Ok(())
}

/// A game would hand each mesh to its renderer and its physics.
fn load_tiles(island: &Terrain) -> Result<(), orogen::Error> {
    let [columns, rows] = island.tiles();
    let (mut triangles, mut trees) = (0, 0);
    for z in 0..rows {
        for x in 0..columns {
            let tile = island.tile(x, z)?;
            triangles += tile.lods[0].triangles.len();
            trees += tile.placements["tree"].len();
        }
    }
    println!("  {triangles} triangles and {trees} trees");
    Ok(())
}

fn describe(island: &Terrain, x: f32, z: f32) {
    if let (Some(height), Some(material)) = (island.height(x, z), island.material(x, z)) {
        println!("  the player starts on {material}, {height:.0} m above the sea");
    }
}
