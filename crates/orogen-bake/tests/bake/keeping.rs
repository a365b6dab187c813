//! The `Keep` layer.

use glam::{UVec2, Vec2};
use orogen_bake::{Evaluation, Inputs, Terrain};
use orogen_core::{Heights, Window};
use orogen_recipe::SourceFile;
use orogen_sculpt::kept::Kept;

use crate::support::{field, heights, window_of};

const KEEP: &str = r#"Keep(path: "a.keep", area: Circle(center: (50, 50), radius: 15), blend: 9)"#;

fn recipe(seed: u32, levels: u32, layers: &str) -> String {
    format!(
        "Grid(seed: {seed}, size: (100, 100), control: Random(points: (4, 4), range: (0, 40)),
        levels: {levels}, displace: (amplitude: 9), layers: [{layers}])"
    )
}

/// The middle of the terrain with seed 1 and 4 levels, which has 48 cells a side.
fn saved() -> Kept {
    let field = field(&recipe(1, 4, ""));
    Kept {
        lattice: field.lattice(),
        heights: window_of(&field, Window::new(10..39, 10..39)),
    }
}

fn keeping(text: &str, file: &[u8]) -> Result<Heights, String> {
    let (recipe, _) = SourceFile::new("t.ron", text.as_bytes()).recipe().unwrap();
    let inputs = Inputs::gather(&recipe, |_| Ok(file.to_vec())).unwrap();
    let field = Terrain::new(&recipe, &inputs, &Evaluation::default());
    let field = field.map_err(|error| format!("{error:?}"))?;
    Ok(window_of(&field, field.lattice().whole()))
}

#[test]
fn it_holds_its_area_exactly_and_blends_into_other_ground() {
    let saved = saved();
    let other = heights(&recipe(2, 4, ""));
    let kept = keeping(&recipe(2, 4, KEEP), &saved.encode()).unwrap();
    for at in kept.window().samples() {
        let distance = saved.lattice.position(at).distance(Vec2::splat(50.0));
        if distance <= 15.0 {
            assert_eq!(kept.at(at).to_bits(), saved.heights.at(at).to_bits());
        } else if distance >= 24.0 {
            assert_eq!(kept.at(at).to_bits(), other.at(at).to_bits());
        } else {
            let left = (24.0 - distance) / 9.0;
            let weight = left * left * (3.0 - 2.0 * left);
            let expected = weight * saved.heights.at(at) + (1.0 - weight) * other.at(at);
            assert!((kept.at(at) - expected).abs() < 1e-3, "{at}");
        }
    }
}

#[test]
fn other_levels_keep_the_shared_samples_and_the_surface_between_them() {
    let saved = saved();
    let coarse = keeping(&recipe(2, 3, KEEP), &saved.encode()).unwrap();
    for at in Window::new(10..15, 10..15).samples() {
        assert_eq!(coarse.at(at), saved.heights.at(at * 2));
    }
    let fine = keeping(&recipe(2, 6, KEEP), &saved.encode()).unwrap();
    for at in Window::new(80..113, 80..113).samples() {
        let surface = saved.heights.on_surface(at.as_vec2() / 4.0);
        assert!((fine.at(at) - surface).abs() < 1e-4, "{at}");
        if at % 4 == UVec2::ZERO {
            assert_eq!(fine.at(at), saved.heights.at(at / 4));
        }
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let whole = saved().encode();
    let mut flipped = whole.clone();
    flipped[99] ^= 1;
    for file in [&flipped, &whole[..whole.len() - 4], &whole[..9], &[]] {
        let error = keeping(&recipe(1, 4, KEEP), file).unwrap_err();
        assert!(error.contains("`a.keep`: it is damaged"), "{error}");
    }
}

#[test]
fn another_size_or_a_larger_area_is_refused() {
    let error = |old, new| {
        let text = recipe(1, 4, KEEP).replace(old, new);
        keeping(&text, &saved().encode()).unwrap_err()
    };
    assert!(error("(100, 100)", "(100, 120)").contains("of size (100, 100)"));
    assert!(error("radius: 15", "radius: 40").contains("holds only the ground from"));
}
