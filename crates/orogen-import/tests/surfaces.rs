//! The top surface of a mesh, as heights.

use orogen_import::Fault;
use orogen_import::heights::{HeightFile, Nodata, read_surface};
use orogen_import::mesh::Up;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FLOOR: &str = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n";
/// What stands for no data.
const GAP: f32 = -1.0;

fn file(samples: (u32, u32)) -> HeightFile {
    HeightFile {
        path: "t.obj".into(),
        resample: Some(samples),
        nodata: Some(Nodata::Value(GAP)),
        ..HeightFile::default()
    }
}

fn top(file: &HeightFile, text: &str) -> Result<Vec<f32>, Fault> {
    let (heights, _) = read_surface(file, text.as_bytes(), &|_| &[])?;
    Ok(heights.into_values())
}

#[test]
fn the_highest_face_counts_whichever_way_it_faces() {
    let roof = "v 0 7 0\nv 2 5 0\nv 2 5 2\nv 0 7 2\nf -4 -3 -2 -1\n";
    let cellar = "v 0 -3 0\nv 0 -3 4\nv 4 -3 4\nf -3 -2 -1\n";
    let found = top(&file((5, 3)), &format!("{FLOOR}{roof}{cellar}")).unwrap();
    let under_roof = [7.0, 6.0, 5.0, 0.0, 0.0];
    assert_eq!(found, [under_roof, under_roof, [0.0; 5]].as_flattened());
}

#[test]
fn where_there_is_no_face_there_is_no_data() {
    let half = "v 0 1 0\nv 0 1 4\nv 4 1 0\nf 1 2 3";
    let expected = [[1.0, 1.0, 1.0], [1.0, 1.0, GAP], [1.0, GAP, GAP]];
    assert_eq!(top(&file((3, 3)), half).unwrap(), expected.as_flattened());
    let unfilled = HeightFile {
        nodata: None,
        ..file((3, 3))
    };
    let fault = top(&unfilled, half).unwrap_err();
    assert_eq!(fault.message, "3 of its 9 cells have no data");
}

#[test]
fn with_z_up_the_first_row_is_the_largest_y() {
    let file = HeightFile {
        up: Some(Up::Z),
        ..file((2, 2))
    };
    let text = "v 0 0 1\nv 4 0 2\nv 4 4 3\nv 0 4 4\nf 1 2 3 4";
    assert_eq!(top(&file, text).unwrap(), [4.0, 3.0, 1.0, 2.0]);
}

#[test]
fn a_border_that_rounding_has_bent_leaves_no_gaps() {
    let bent = "v 0 2 0\nv 0.0000003 2 4\nv 4 2 3.9999998\nv 3.9999998 2 0.0000003\nf 1 2 3 4";
    assert_eq!(top(&file((9, 9)), bent).unwrap(), [2.0; 81]);
}

#[test]
fn a_mesh_that_covers_no_ground_is_refused() {
    for text in ["v 0 0 0", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"] {
        let fault = top(&file((3, 3)), text).unwrap_err();
        assert!(fault.message.contains("cover any ground"), "{fault}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_plane_is_sampled_exactly_however_it_is_cut(
        x in 0.0..4.0,
        z in 0.0..4.0,
        columns in 2..30u32,
        rows in 2..30u32,
    ) {
        let plane = |x: f64, z: f64| 3.0 + 2.0 * x + 0.5 * z;
        let mut text = String::new();
        for (x, z) in [(0.0, 0.0), (0.0, 4.0), (4.0, 4.0), (4.0, 0.0), (x, z)] {
            text += &format!("v {x} {} {z}\n", plane(x, z));
        }
        text += "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5";
        let heights = top(&file((columns, rows)), &text).unwrap();
        for (index, height) in (0..).zip(heights) {
            let x = 4.0 * f64::from(index % columns) / f64::from(columns - 1);
            let z = 4.0 * f64::from(index / columns) / f64::from(rows - 1);
            prop_assert!((f64::from(height) - plane(x, z)).abs() < 1e-4);
        }
    }
}
