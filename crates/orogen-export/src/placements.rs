//! Placements as columns of little-endian numbers: the manual's "Binary placements".

use bytemuck::{Pod, cast_slice};
use glam::{Quat, Vec3, Vec4};
use orogen_placement::Placement;

const MAGIC: &[u8; 4] = b"OPLC";
const VERSION: u32 = 1;
/// The flag of a list that has orientations in place of rotations.
const HAS_ORIENTATIONS: u32 = 1;
/// Each name and each column is padded to a multiple of so many bytes.
const ALIGNMENT: usize = 4;

const STEPS_PER_TURN: f64 = 65_536.0;
/// The integer that stands for 1 in a quaternion.
const QUATERNION_ONE: f32 = i16::MAX as f32;
/// The unit of a column whose values are all tiny.
const FINEST_STEP: f32 = 1.0 / (1 << 30) as f32;

/// The file of some named lists of placements, whose positions it stores relative to `origin`.
///
/// Positions lose nothing. A scale is within 1/65,535 of its list's greatest, and a level's height
/// within 1/32,767 of the most that any level of its list adds.
pub fn encode<'a>(
    origin: Vec3,
    lists: impl IntoIterator<Item = (&'a str, &'a [Placement])>,
) -> Vec<u8> {
    let lists: Vec<_> = lists.into_iter().collect();
    let all = lists.iter().flat_map(|(_, placements)| *placements);
    let levels = all.map(|it| it.heights.len()).max().unwrap_or(0);

    let mut file = MAGIC.to_vec();
    append(&mut file, [VERSION, lists.len() as u32, levels as u32]);
    append(&mut file, [origin]);
    for (name, placements) in lists {
        append(&mut file, [name.len() as u32]);
        append(&mut file, name.bytes());
        append_list(&mut file, placements, origin, levels);
    }
    file
}

fn append_list(file: &mut Vec<u8>, placements: &[Placement], origin: Vec3, levels: usize) {
    let each = || placements.iter();
    let scales = each().map(|it| it.scale);
    let lifts = each().flat_map(|it| (0..levels).map(|level| lift(it, level)));
    let scale_step = step_for(scales.clone(), u16::MAX.into());
    let height_step = step_for(lifts.clone(), i16::MAX.into());
    let has_orientations = each().any(needs_orientation);
    let flags = if has_orientations {
        HAS_ORIENTATIONS
    } else {
        0
    };

    append(file, [placements.len() as u32, flags]);
    append(file, [scale_step, height_step]);
    append(file, each().map(|it| Vec3::from(it.position) - origin));
    // Nothing shrinks to a point, since an engine inverts each transform.
    let in_steps = |scale: f32| ((scale / scale_step).round() as u16).max(1);
    append(file, scales.map(in_steps));
    if has_orientations {
        append(file, each().map(packed_orientation));
    } else {
        append(file, each().map(packed_rotation));
    }
    append(file, lifts.map(|lift| (lift / height_step).round() as i16));
    append(file, each().map(|it| it.variation));
}

fn append<T: Pod>(file: &mut Vec<u8>, values: impl IntoIterator<Item = T>) {
    file.extend_from_slice(cast_slice(&Vec::from_iter(values)));
    file.resize(file.len().next_multiple_of(ALIGNMENT), 0);
}

/// The metres that a level of detail adds to a placement's y.
fn lift(placement: &Placement, level: usize) -> f32 {
    let height = placement.heights.get(level);
    height.map_or(0.0, |height| height - placement.position[1])
}

/// The least power of two of which `most` reach all `values`. Round numbers then stay exact.
fn step_for(values: impl Iterator<Item = f32>, most: f32) -> f32 {
    let greatest = values.map(f32::abs).fold(0.0, f32::max);
    let mut step = FINEST_STEP;
    while step * most < greatest {
        step *= 2.0;
    }
    step
}

/// Whether its orientation says more than its rotation does, as far as the file could tell.
fn needs_orientation(placement: &Placement) -> bool {
    let upright = Quat::from_rotation_y(placement.rotation.to_radians());
    let differs = |own| !Quat::from_array(own).abs_diff_eq(upright, 0.5 / QUATERNION_ONE);
    placement.orientation.is_some_and(differs)
}

fn packed_orientation(placement: &Placement) -> [i16; 4] {
    let scaled = QUATERNION_ONE * Vec4::from(placement.quaternion());
    scaled.round().as_i16vec4().into()
}

fn packed_rotation(placement: &Placement) -> u16 {
    let steps = (f64::from(placement.rotation) / 360.0 * STEPS_PER_TURN).round();
    steps.rem_euclid(STEPS_PER_TURN) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upright(position: [f32; 3], rotation: f32) -> Placement {
        Placement {
            position,
            rotation,
            scale: 1.0,
            orientation: None,
            variation: 0,
            heights: Default::default(),
        }
    }

    fn bytes<T: Pod>(values: &[T]) -> &[u8] {
        cast_slice(values)
    }

    #[test]
    fn a_list_is_laid_out_as_the_manual_says() {
        let oak = Placement {
            scale: 1.5,
            variation: 3,
            heights: [20.0, 19.25].into_iter().collect(),
            ..upright([65_001.5, 20.0, 130.25], 270.0)
        };
        let file = encode(Vec3::new(65_000.0, 0.0, 128.0), [("öak!", &[oak][..])]);

        let expected = [
            b"OPLC",
            bytes(&[1_u32, 1, 2]),
            bytes(&[65_000_f32, 0.0, 128.0]),
            bytes(&[5_u32]),
            "öak!\0\0\0".as_bytes(),
            bytes(&[1_u32, 0]),
            bytes(&[1.0_f32 / 32_768.0; 2]),
            bytes(&[1.5_f32, 20.0, 2.25]),
            bytes(&[49_152_u16, 0]),
            bytes(&[49_152_u16, 0]),
            bytes(&[0_i16, -24_576]),
            &[3, 0, 0, 0],
        ];
        assert_eq!(file, expected.concat());
    }

    #[test]
    fn one_that_leans_gives_its_whole_list_orientations() {
        let turned = upright([0.0; 3], 180.0);
        let leaning = Placement {
            orientation: Some([0.6, 0.0, 0.0, 0.8]),
            ..upright([0.0; 3], 0.0)
        };
        let file = encode(Vec3::ZERO, [("rock", &[turned, leaning][..])]);

        assert_eq!(&file[36..44], bytes(&[2_u32, 1]));
        let orientations = [0_i16, 32_767, 0, 0, 19_660, 0, 0, 26_214];
        assert_eq!(&file[80..96], bytes(&orientations));
        assert_eq!(file.len(), 100);
    }

    #[test]
    fn an_orientation_that_only_turns_is_stored_as_a_rotation() {
        let plain = upright([1.0, 2.0, 3.0], 123.4);
        let oriented = Placement {
            orientation: Some(plain.quaternion()),
            ..plain
        };
        let file = |placement| encode(Vec3::ZERO, [("tree", &[placement][..])]);
        assert_eq!(file(oriented), file(plain));
    }

    #[test]
    fn a_rotation_wraps_around() {
        let packed = |degrees| packed_rotation(&upright([0.0; 3], degrees));
        assert_eq!([359.999, -90.0, 450.0].map(packed), [0, 49_152, 16_384]);
    }
}
