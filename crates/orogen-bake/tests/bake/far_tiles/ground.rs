//! The error of a far tile's ground, and its seams.

use glam::{DVec3, Vec2};
use orogen_core::Rect;

use super::{far_tile, is_upright, rect, top_faces};
use crate::quantizing::{faces, samples_under};
use crate::support::{Baked, bake, field, window_of};

/// Crags on cells that are neither square nor a round size, with a lake, a road and a hole.
fn crags(output: &str) -> String {
    format!(
        "Grid(
            size: (901, 703), levels: 7, control: Random(points: (4, 3), range: (0, 200)),
            displace: (amplitude: 50, falloff: Ratio(0.62)), water: (sea_level: 60),
            layers: [Road(width: 8, points: [(50, 80), (450, 300), (850, 620)], surface: Asphalt)],
            holes: [Circle(center: (300, 500), radius: 20)],
            output: ({output}),
        )"
    )
}

const OUTPUTS: [&str; 4] = [
    "tile: 64, lods: [MaxError(0.5), MaxError(6)]",
    "tile: 75, lods: [Step(5), Step(15)], quantize: true",
    "tile: 47, lods: [MaxError(2), Step(16)], seams: Skirts",
    "tile: 127, lods: [MaxError(4)], quantize: true, far_tiles: true",
];

#[test]
fn no_sample_is_farther_from_a_far_tile_than_its_error() {
    for recipe in OUTPUTS.map(crags) {
        let (baked, field) = (bake(&recipe), field(&recipe));
        let heights = window_of(&field, field.window());
        let (mut stated, mut measured) = (0.0, 0.0);
        for tile in &baked.description.far_tiles {
            let (mut worst, mut area) = (0_f64, 0.0);
            for face @ [a, b, c] in top_faces(&baked, &tile.mesh.file) {
                area += (b - a).cross(c - a).y / 2.0;
                for (sample, height) in samples_under(face, field.lattice()) {
                    worst = worst.max((height - f64::from(heights.at(sample))).abs());
                }
            }
            let Rect { min, max } = rect(tile.bounds);
            let covered = area as f32 / (max - min).element_product();
            assert!((covered - 1.0).abs() < 0.01, "{covered} of {tile:?}");
            assert!(worst <= tile.mesh.error.into(), "{worst} in {tile:?}");
            stated += f64::from(tile.mesh.error);
            measured += worst;
        }
        // Loose bounds would have runtimes load more than they need.
        assert!(stated < 2.0 * measured, "{stated} for {measured}: {recipe}");
    }
}

#[test]
fn an_error_is_at_least_a_texel_and_what_the_children_can_show() {
    let plane = "Grid(size: (1024, 1024), control: Heights([[0, 9], [0, 9]]), levels: 9,
        output: (tile: 128, lods: [Step(64)], far_tiles: true))";
    let baked = bake(plane);
    assert_eq!(far_tile(&baked, 1, 1, 0).mesh.error, 4.0);
    assert_eq!(far_tile(&baked, 2, 0, 0).mesh.error, 8.0);
    assert_eq!(far_tile(&baked, 2, 0, 0).mesh.triangles, 2 + 4 * 2);

    let description = bake(&crags("tile: 32, lods: [Step(32), Step(16)]")).description;
    let tiles = description.tiles.iter();
    let tiles = tiles.map(|it| (0, it.x, it.z, it.lods[0].error.min(it.lods[1].error)));
    let far_tiles = description.far_tiles.iter();
    let far_tiles = far_tiles.map(|it| (it.level, it.x, it.z, it.mesh.error));
    for (level, x, z, error) in tiles.chain(far_tiles.clone()) {
        let is_parent = |it: &(_, _, _, _)| (it.0, it.1, it.2) == (level + 1, x / 2, z / 2);
        assert!(far_tiles.clone().filter(is_parent).all(|it| it.3 >= error));
    }
}

/// What a mesh has on a line along which one of its sides runs.
struct Seam {
    /// The sides of its faces there, as places along the line and heights.
    top: Vec<[(f64, f64); 2]>,
    /// The same for its skirt.
    skirt: Vec<[(f64, f64); 2]>,
}

impl Seam {
    /// On the line where the coordinate `across`, 0 or 2, is about `line`.
    fn new(baked: &Baked, file: &str, across: usize, line: f32) -> Self {
        let (mut top, mut skirt) = (Vec::new(), Vec::new());
        for face @ [a, b, c] in faces(&baked.files[file]) {
            let is_on_line = |at: &DVec3| (at[across] - f64::from(line)).abs() < 0.1;
            let sides = [[a, b], [b, c], [c, a]].into_iter();
            let sides = sides.filter(|ends| ends.iter().all(is_on_line));
            let sides = sides.map(|ends| ends.map(|at| (at[2 - across], at.y)));
            if is_upright(face) {
                &mut skirt
            } else {
                &mut top
            }
            .extend(sides);
        }
        Self { top, skirt }
    }

    /// The height of its border at a place, and the lowest that it reaches there.
    fn at(&self, along: f64) -> Option<(f64, f64)> {
        let height = |&[(from, start), (to, end)]: &[(f64, f64); 2]| {
            let share = (along - from) / (to - from);
            (0.0..=1.0)
                .contains(&share)
                .then_some(start + share * (end - start))
        };
        let top = self.top.iter().find_map(height)?;
        Some((
            top,
            self.skirt.iter().filter_map(height).fold(top, f64::min),
        ))
    }
}

/// The axis across which two rectangles touch, 0 or 2, and the line on which they do.
fn shared_line(one: Rect, other: Rect) -> Option<(usize, f32)> {
    let Rect { min, max } = one.intersection(other);
    match (max - min).to_array() {
        [0.0, length] if length > 0.0 => Some((0, min.x)),
        [length, 0.0] if length > 0.0 => Some((2, min.y)),
        _ => None,
    }
}

#[test]
fn where_a_far_tile_meets_any_other_piece_the_higher_reaches_down_to_the_lower() {
    for output in OUTPUTS {
        let baked = bake(&crags(output));
        let far_tiles = baked.description.far_tiles.iter();
        let far_tiles = far_tiles.map(|it| (rect(it.bounds), &it.mesh.file));
        let tiles = baked.description.tiles.iter();
        let lods = tiles.flat_map(|it| it.lods.iter().map(|lod| (rect(it.bounds), &lod.file)));
        let pieces: Vec<_> = lods.chain(far_tiles.clone()).collect();
        let mut places = 0;
        for (far, far_file) in far_tiles {
            for &(other, file) in &pieces {
                let Some((across, line)) = shared_line(far, other) else {
                    continue;
                };
                let seams = [far_file, file].map(|it| Seam::new(&baked, it, across, line));
                // Both are straight between their vertices.
                for &(along, _) in seams.iter().flat_map(|it| it.top.as_flattened()) {
                    if let (Some(one), Some(other)) = (seams[0].at(along), seams[1].at(along)) {
                        let (higher, lower) = if one.0 > other.0 {
                            (one, other)
                        } else {
                            (other, one)
                        };
                        assert!(
                            higher.1 <= lower.0,
                            "{far_file}, {file} at {along}: {output}"
                        );
                        places += 1;
                    }
                }
            }
        }
        assert!(places > 500, "{places} with {output}");
    }
}

#[test]
fn a_skirt_faces_outwards() {
    let baked = bake(&crags(OUTPUTS[0]));
    let tile = far_tile(&baked, 1, 1, 1);
    let Vec2 { x, y: z } = rect(tile.bounds).center();
    let centre = DVec3::new(x.into(), 0.0, z.into());
    let mut skirt = faces(&baked.files[&tile.mesh.file]);
    skirt.retain(|&face| is_upright(face));
    assert!(skirt.len() >= 8);
    assert!(
        skirt
            .iter()
            .all(|&[a, b, c]| (b - a).cross(c - a).dot(a - centre) > 0.0)
    );
}

#[test]
fn a_mound_on_a_border_lifts_it_only_close_by() {
    let baked = bake(
        "Grid(size: (1024, 1024), control: Heights([[0, 0], [0, 0]]), levels: 10,
            layers: [Raise(height: 5, mask: Circle(center: (512, 202), radius: 1.5))],
            output: (tile: 256, lods: [MaxError(0.1)], far_tiles: true))",
    );
    let seam = Seam::new(&baked, "t_far1_x0_z0.glb", 0, 512.0);
    assert!(seam.at(202.0).unwrap().0 >= 5.0);
    for along in [0.0, 150.0, 190.0, 220.0, 260.0, 512.0] {
        assert!(seam.at(along).unwrap().0 < 0.05, "at {along}");
    }
}
