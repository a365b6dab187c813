//! Computes a few heights from the middle of a world of a billion samples, in memory.

const WORLD: &str = "Grid(
    size: (65536, 65536),
    control: Random(points: (33, 33), range: (0, 2000)),
    levels: 10,
    displace: (amplitude: 200),
    output: (lods: []),
)";

fn main() -> Result<(), orogen::Error> {
    let world = orogen::Terrain::parse(WORLD)?;
    let [column, row] = world.resolution().map(|samples| samples / 2);
    println!("{:?}", world.window(column..column + 3, row..row + 3));
    Ok(())
}
